/** For when what was pressed has gone: the reader, and the keyboard, start again from the top of the page. */
export function goToTop(): void {
  scrollTo(0, 0);
  document.getElementById('content')?.focus({ preventScroll: true });
}
