/** Ends a sentence. */
export const didYouMean = (meant: string | undefined): string =>
  meant ? `; did you mean \`${meant}\`?` : '.'
