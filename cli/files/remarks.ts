import { type Mend, type Remark, withAdvice } from "@/lib/import/remark";

export function flagOf(mend: Mend): string {
  return mend === "speakers" || mend === "encoding" ? `--${mend}` : `--${mend}-field`;
}

export function describeRemark(remark: Omit<Remark, "type">): string {
  const place = remark.path ? `${remark.path}: ` : "";
  return `${place}${remark.level === "warning" ? "Warning" : "Note"}: ${withAdvice(remark, flagOf)}`;
}
