import { Hono } from "hono";
import { type ConsoleEnv, type Section, useTool } from "../../../engine/pages/session.ts";
import { decide } from "../../requests/pages/index.ts";
import { sendAgain } from "../tools/send-again.ts";

export const sendAgainSection: Section = {
  path: "/requests",
  rank: 10,
  links: [],
  roles: ["manager", "front_desk", "finance"],
  routes: new Hono<ConsoleEnv>().post("/:id/send-again", (c) =>
    decide(c, (session, request_id) => useTool(session, sendAgain, { request_id })),
  ),
};
