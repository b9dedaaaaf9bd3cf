/** Remembers what was made for the texts used last. */
export class TextCache<Value> {
  private readonly values = new Map<string, Value>()
  private readonly maxEntries = 16
  private readonly maxLength = 2 ** 20
  private length = 0

  get(text: string, make: () => Value): Value {
    const value = this.values.get(text) ?? make()
    this.delete(text)
    for (const oldest of this.values.keys()) {
      if (this.values.size < this.maxEntries && this.length + text.length <= this.maxLength) break
      this.delete(oldest)
    }
    this.values.set(text, value)
    this.length += text.length
    return value
  }

  delete(text: string): void {
    if (this.values.delete(text)) this.length -= text.length
  }
}
