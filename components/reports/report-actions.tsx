"use client";

import { Download, Ellipsis, Pencil, Share2, SlidersHorizontal, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Menu, MenuItem } from "@/components/ui/menu";
import { UrlSelect } from "@/components/ui/url-select";
import { apiPath, type QueryOf } from "@/lib/api/client";
import { day } from "@/lib/display";
import type { tablesWithRows } from "@/lib/report/csv";
import type { ReportDetail } from "@/lib/server/analytics/reports/get";
import type { ShareSummary } from "@/lib/server/analytics/reports/shares";
import { RefreshButton } from "./report-buttons";
import { ShareDialog } from "./share-dialog";

export interface Sharing {
  origin: string;
  shares: ShareSummary[];
}

interface Props {
  report: Pick<ReportDetail, "id" | "version" | "versions" | "title" | "notes">;
  tables: ReturnType<typeof tablesWithRows>;
  settingsHref: string;
  /** Only editors get this. */
  sharing?: Sharing;
}

const TABLE_TITLES = {
  rates: "Rates",
  drift: "Drift",
  onset: "Onset",
  who: "Roles and models",
  panels: "Panels",
  outcomes: "Outcomes",
  coverage: "Coverage",
  verdicts: "Verdicts",
};

export function ReportActions({ report, tables, settingsHref, sharing }: Props) {
  const { id, version, versions, title, notes } = report;
  const router = useRouter();
  const [dialog, setDialog] = useState<"share" | "words" | "delete">();
  const close = () => setDialog(undefined);
  const params = { id };
  const exportPath = (query: QueryOf<"GET /api/v1/reports/{id}/export">) =>
    apiPath("GET /api/v1/reports/{id}/export", { params, query: { version, ...query } });
  return (
    <>
      {versions.length > 1 && (
        <UrlSelect
          label="Version"
          parameter="version"
          value={String(version)}
          options={versions.map(({ number, createdAt }) => [String(number), `Version ${number}, ${day(createdAt)}`])}
        />
      )}
      {sharing && <RefreshButton id={id} />}
      <Menu
        trigger={
          <Button>
            <Download /> Export
          </Button>
        }
      >
        <MenuItem href={exportPath({ format: "html" })}>One HTML file</MenuItem>
        <MenuItem href={exportPath({ format: "html", text: "false" })}>HTML without transcript text</MenuItem>
        <MenuItem onSelect={() => setTimeout(print, 100)}>Print, or save as PDF</MenuItem>
        {tables.map((table) => (
          <MenuItem key={table} href={exportPath({ format: "csv", table })}>
            {TABLE_TITLES[table]} (CSV)
          </MenuItem>
        ))}
      </Menu>
      {sharing && (
        <>
          <Button tone="primary" onClick={() => setDialog("share")}>
            <Share2 /> Share
          </Button>
          <Menu
            trigger={
              <Button aria-label="More actions">
                <Ellipsis />
              </Button>
            }
          >
            <MenuItem href={settingsHref}>
              <SlidersHorizontal /> Change what is compared
            </MenuItem>
            <MenuItem onSelect={() => setDialog("words")}>
              <Pencil /> Edit title and notes
            </MenuItem>
            <MenuItem onSelect={() => setDialog("delete")}>
              <Trash2 /> Delete
            </MenuItem>
          </Menu>
        </>
      )}
      {dialog === "share" && sharing && (
        <ShareDialog id={id} version={version} fileHref={exportPath({ format: "html" })} {...sharing} onClose={close} />
      )}
      {dialog === "words" && (
        <Dialog title="Title and notes" description="Links to this version show them too." onClose={close}>
          <Form
            submit="Save"
            onSubmit={(words: { title: string; notes: string }) =>
              api("PATCH /api/v1/reports/{id}", { params, body: { version, ...words } }).then(close)
            }
          >
            <Field label="Title" name="title" defaultValue={title} maxLength={200} />
            <TextArea label="Notes" name="notes" defaultValue={notes} rows={8} maxLength={20_000} />
          </Form>
        </Dialog>
      )}
      {dialog === "delete" && (
        <Dialog
          title={`Delete ${title}?`}
          description="Its versions, links and comments go too. It cannot be undone."
          onClose={close}
        >
          <Form
            submit="Delete report"
            tone="danger"
            onSubmit={() => api("DELETE /api/v1/reports/{id}", { params }).then(() => router.replace("/reports"))}
          />
        </Dialog>
      )}
    </>
  );
}
