const WEIGHT_BITS = 8;
const MAXIMUM_TENTHS = 2 ** WEIGHT_BITS - 1;

/** The documents that have a term, and how heavily. Most of an index is these, so each takes only four bytes. */
export class Postings {
  size = 0;
  private packed = new Uint32Array(2);

  slotAt(at: number): number {
    return (this.packed[at] ?? 0) >>> WEIGHT_BITS;
  }

  weightAt(at: number): number {
    return ((this.packed[at] ?? 0) & MAXIMUM_TENTHS) / 10;
  }

  slots(): number[] {
    return Array.from({ length: this.size }, (_, at) => this.slotAt(at));
  }

  /** Slots come in order, and the weights of a repeated one add up. */
  add(slot: number, weight: number): void {
    const isRepeat = this.size > 0 && this.slotAt(this.size - 1) === slot;
    if (!isRepeat) this.grow();
    const tenths = Math.round((this.weightAt(this.size - 1) + weight) * 10);
    this.packed[this.size - 1] = (slot << WEIGHT_BITS) | Math.min(tenths, MAXIMUM_TENTHS);
  }

  private grow(): void {
    if (this.size === this.packed.length) {
      const larger = new Uint32Array(this.size * 2);
      larger.set(this.packed);
      this.packed = larger;
    }
    this.size += 1;
  }
}
