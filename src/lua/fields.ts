/** Most tables have too few keys to repay a map. */
const maxSearched = 10

/** The keys of a table outside its list, in the order each first got a value. A cleared key keeps its place. */
export class Fields<Value> {
  keys: Value[] = []
  values: Value[] = []
  /** Of the first keys. The rest are searched. */
  private places: Map<Value, number> | undefined
  private sharesPlaces = false

  /** -1 if the key never had a value. */
  placeOf(key: Value): number {
    return this.places?.get(key) ?? this.keys.indexOf(key, this.places?.size)
  }

  add(key: Value, value: Value): void {
    this.keys.push(key)
    this.values.push(value)
    if (this.keys.length - (this.places?.size ?? 0) > maxSearched) this.indexAll()
  }

  copy(): Fields<Value> {
    const copy = new Fields<Value>()
    copy.keys = this.keys.slice()
    copy.values = this.values.slice()
    copy.places = this.places
    copy.sharesPlaces = this.sharesPlaces = true
    return copy
  }

  private indexAll(): void {
    if (!this.places || this.sharesPlaces) this.places = new Map(this.places)
    this.sharesPlaces = false
    for (let place = this.places.size; place < this.keys.length; place++)
      this.places.set(this.keys[place] as Value, place)
  }
}
