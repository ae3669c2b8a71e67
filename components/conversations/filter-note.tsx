/** For the table, which is far enough down the page that the filter bar is out of sight. */
export function FilterNote({ filters }: { filters: { text: string }[] }) {
  return (
    <span className="wrap-anywhere">
      This table and the exports are filtered to {filters.map(({ text }) => text).join(" · ")}.{" "}
      <a href="#filter" className="link">
        Change the filter
      </a>
    </span>
  );
}
