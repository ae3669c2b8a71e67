const SOUNDS_FAILED = /^.{0,40}(error|exception|fail|traceback)/i;

/** The result of a tool that failed. What it returned stands alone only if it shows the failure by itself. */
export function failedResult(failure: string, returned = ""): string {
  if (SOUNDS_FAILED.test(returned) && !/"(is_?)?errors?": ?(null|false|\[\]|"")/i.test(returned)) return returned;
  const headline = SOUNDS_FAILED.test(failure) ? failure : `Error: ${failure}`;
  return returned === "" || failure.includes(returned) ? headline : `${headline}\n${returned}`;
}
