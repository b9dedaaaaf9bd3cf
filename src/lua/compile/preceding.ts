/** Past this many instructions a function may have so many constants that they take registers too. */
const maxFollowed = 64

/** What gopher-lua has just written when it comes to an instruction. Two of its faults depend on that. */
export class Preceding {
  /** Whether a loop jumps back to this place. */
  startsLoop = false
  /** The last instruction, if it sets registers to nil. */
  private nils?: { first: number; last: number; isSkipped: boolean }
  /** The registers above this one still hold the nil that they started with. */
  private highestUsed = -1
  private count = 0

  instruction(highestUsed = -1): void {
    this.nils = undefined
    this.startsLoop = false
    this.uses(++this.count > maxFollowed ? Infinity : highestUsed)
  }

  uses(register: number): void {
    this.highestUsed = Math.max(this.highestUsed, register)
  }

  jumpTarget(): void {
    if (this.nils) this.nils.isSkipped = true
  }

  loopStart(): void {
    this.jumpTarget()
    this.startsLoop = true
    this.highestUsed = Infinity
  }

  /**
   * Notes a load of nils. gopher-lua extends the last one if this one starts at the sum of its first and last register, where
   * it means the register after its last. That does harm if it wipes the registers
   * between the two, or a jump that passes it leaves these unset.
   */
  spoilsNils(first: number, last: number): boolean {
    const { nils, highestUsed } = this
    this.instruction(last)
    if (!nils || nils.first + nils.last !== first) {
      this.nils = { first, last, isSkipped: false }
      return false
    }
    this.nils = { ...nils, last }
    return first > nils.last + 1 || (nils.isSkipped && first <= highestUsed)
  }
}
