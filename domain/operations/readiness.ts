/** Under the five seconds that a supervisor's own check commonly allows. */
const ANSWER_WITHIN_MS = 3_000;

/** Whether a probe succeeds in time. Something that is frozen never fails one. */
export function answers(probe: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const deadline = setTimeout(resolve, ANSWER_WITHIN_MS, false);
    void probe
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(deadline));
  });
}
