/** `wanted`, or else the first numbered form of it that none of `others` has. */
export function freeName(wanted: string, others: { name: string }[], beforeNumber = "-"): string {
  const taken = new Set(others.map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}${beforeNumber}${number}`;
  return name;
}
