export function HeldUp({ by }: { by?: string | null }) {
  return by && <b className="font-medium text-danger">{`Held up: ${by}. It goes on by itself once that is mended.`}</b>;
}
