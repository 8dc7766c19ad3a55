import { Hono } from "hono";
import type { ConsoleEnv, Pages } from "../../../engine/pages/session.ts";
import { submit } from "../../../engine/pages/submit.ts";
import { documentPage, removeDocument } from "./document.tsx";
import { answerQuestion, overviewPage } from "./overview.tsx";
import { receiveUpload } from "./upload.tsx";

export const pages: Pages = {
  sections: [
    {
      path: "/policies",
      // After the pages that either role lands on.
      rank: 78,
      links: [{ label: "Policies", path: "/policies" }],
      roles: ["manager", "admin"],
      routes: new Hono<ConsoleEnv>()
        .get("/", (c) => overviewPage(c))
        .post("/", receiveUpload)
        .post("/try", answerQuestion)
        .get("/:id", (c) => documentPage(c))
        .post("/:id", receiveUpload)
        .post("/:id/remove", submit(documentPage, removeDocument)),
    },
  ],
};
