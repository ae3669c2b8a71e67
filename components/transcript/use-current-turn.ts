import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { SOUGHT_COLOUR } from "./highlight";

/** Where in the window a reader's eye is taken to be. */
const READING_LINE = 0.3;
const WIDE_PX = 1024;

function turnElement(index: number): HTMLElement | null {
  return document.getElementById(`turn-${index + 1}`);
}

/** How far to scroll to show a turn above `floor`, or its first marked words if its start would leave them out of sight. */
function distanceTo(turn: HTMLElement, floor: number): number {
  const box = turn.getBoundingClientRect();
  const ceiling = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  if (box.top >= ceiling && box.bottom <= floor) return 0;
  const readingLine = innerHeight * READING_LINE;
  const distance = box.top - Math.max(ceiling + 16, Math.min(readingLine, floor - box.height));
  const marked = (
    turn.querySelector(`mark[style*="${SOUGHT_COLOUR}"]`) ?? turn.querySelector("mark")
  )?.getBoundingClientRect();
  return marked && box.height > floor && marked.top - distance > floor - readingLine
    ? marked.top - readingLine
    : distance;
}

/** The turn in focus. Choosing one scrolls to it, and scrolling it out of sight moves the focus along. */
export function useCurrentTurn(turnCount: number, initial: number, { followScroll: follows = true } = {}) {
  const clamp = useCallback((index: number) => Math.max(0, Math.min(turnCount - 1, index)), [turnCount]);
  const [focus, setFocus] = useState({ index: clamp(initial), scroll: true });
  const select = useCallback(
    (index: number, { scroll } = { scroll: true }) => setFocus({ index: clamp(index), scroll }),
    [clamp],
  );

  useEffect(() => {
    const turn = focus.scroll ? turnElement(focus.index) : null;
    // On a narrow screen, controls cover the foot of the window.
    const floor = innerHeight * (innerWidth < WIDE_PX ? 0.65 : 0.9);
    if (turn) scrollBy({ top: distanceTo(turn, floor) });
  }, [focus]);

  const followScroll = useEffectEvent(() => {
    const box = turnElement(focus.index)?.getBoundingClientRect();
    if (!follows || (box && box.bottom > 0 && box.top < innerHeight)) return;
    const turns = [...document.querySelectorAll<HTMLElement>("[data-turn]")];
    const inView = turns.find((turn) => turn.getBoundingClientRect().bottom > innerHeight * READING_LINE);
    if (inView && inView.getBoundingClientRect().top < innerHeight)
      select(Number(inView.dataset.turn), { scroll: false });
  });
  useEffect(() => {
    addEventListener("scroll", followScroll, { passive: true });
    // A jump can land where the turns are not drawn yet. Drawing them changes the page's height.
    const observer = new ResizeObserver(() => followScroll());
    observer.observe(document.body);
    return () => {
      removeEventListener("scroll", followScroll);
      observer.disconnect();
    };
  }, []);

  return [focus.index, select] as const;
}
