import type { Child } from "hono/jsx";
import { type Markup, Table } from "../../../engine/pages/components.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import { outcomeOf, RequestStatusBadge, type Row, requestTitle } from "./status.tsx";

export function RequestTable(props: { requests: readonly Row[]; base: string; empty: Child }): Markup {
  return (
    <Table
      rows={props.requests}
      empty={props.empty}
      columns={[
        {
          label: "Request",
          cell: (request) => (
            <>
              <a href={`${props.base}/requests/${request.request_id}`}>{requestTitle(request)}</a>
              <small>{request.booking_id}</small>
            </>
          ),
        },
        {
          label: "Asked by",
          cell: (request) => (
            <>
              {request.asked_by ?? "The guest"}
              <small>{showWhen(request.asked_at)}</small>
            </>
          ),
        },
        { label: "Status", cell: (request) => <RequestStatusBadge request={request} /> },
        {
          label: "Details",
          cell: (request) => (
            <>
              {request.details}
              <small>{outcomeOf(request)}</small>
            </>
          ),
        },
      ]}
    />
  );
}
