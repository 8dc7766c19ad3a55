import { Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { Field } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { ViewOf } from "../../../engine/tools/shapes.ts";
import type { bookingDetailFields } from "../../bookings/index.ts";
import { MAX_NOTE_CHARACTERS } from "../tools/add-booking-note.ts";

type Notes = Pick<ViewOf<typeof bookingDetailFields>, "has_notes" | "notes" | "staff_notes">;

export function NotesCard({
  booking,
  path,
  typed,
}: {
  booking: Notes;
  path: string;
  typed: string | undefined;
}): Markup {
  const { has_notes, notes, staff_notes } = booking;
  return (
    <Card title="Notes">
      {notes && <blockquote class="prose">{notes}</blockquote>}
      {has_notes && !notes && <Notice>This booking has notes. Ask a manager, or see the PMS.</Notice>}
      {staff_notes.map(({ note, by, at }) => (
        <p>
          {note}{" "}
          <small>
            {by}, {showWhen(at)}
          </small>
        </p>
      ))}
      <form method="post" action={`${path}/notes`} class="actions">
        <Field
          label="A note for colleagues"
          name="note"
          value={typed}
          maxlength={MAX_NOTE_CHARACTERS}
          autocomplete="off"
          required
        />
        <button type="submit">Add note</button>
      </form>
    </Card>
  );
}
