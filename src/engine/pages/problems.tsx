// Puts a refusal's words beside the fields at fault, in the page as drawn, so that no form has to.
import { asSentence } from "../../kernel/field-problems.ts";
import type { FieldProblems, Refusal } from "../../kernel/refusal.ts";
import { showWord } from "./format.ts";

/** How a refusal that is written by hand names its field: "url: give the whole address". */
const NAMED = /^([a-z][a-z0-9_.]*): (.+)$/s;

/** Marks the form that posts to `action`. A problem that has no field there stays in the notice at the top. */
export async function showProblems(page: Response, refusal: Refusal, action: string): Promise<Response> {
  const unplaced = new Map(Object.entries(problemsOf(refusal)));
  const total = unplaced.size;
  if (total === 0) return page;

  let isRefusedForm = false;
  const marked = await new HTMLRewriter()
    .on("form", {
      element(form) {
        isRefusedForm = form.getAttribute("action")?.split("?")[0] === action;
      },
    })
    .on("form .field [name]", {
      element(control) {
        const name = control.getAttribute("name") ?? "";
        const words = unplaced.get(name);
        if (!isRefusedForm || words === undefined) return;
        // The form may be far down its page, and the focus brings it into view.
        if (unplaced.size === total) control.setAttribute("autofocus", "");
        control.setAttribute("aria-invalid", "true");
        control.after(String(<small class="problem">{words}</small>), { html: true });
        unplaced.delete(name);
      },
    })
    .transform(page)
    .text();

  const summary = summarise(total - unplaced.size, unplaced);
  return new HTMLRewriter()
    .on("#refusal", { element: (notice) => void notice.setInnerContent(summary) })
    .transform(new Response(marked, page));
}

function problemsOf({ code, message, problems }: Refusal): FieldProblems {
  if (problems !== undefined) return problems;
  const [, name, words] = NAMED.exec(message) ?? [];
  return code === "invalid" && name && words ? { [name]: asSentence(words) } : {};
}

function summarise(placed: number, unplaced: ReadonlyMap<string, string>): string {
  const others = [...unplaced].map(([name, words]) => `${showWord(name.replaceAll(".", " "))}: ${words}`);
  if (placed === 0) return others.join(" ");
  const marked = placed === 1 ? "the marked field" : `the ${placed} marked fields`;
  return [`Nothing was saved. Correct ${marked}.`, ...others].join(" ");
}
