export const sendAgainSection: Section = {
path: "/requests",
rank: 10,
links: [],
roles: ["manager", "front_desk", "finance"],
routes: new Hono<ConsoleEnv>().post("/:id/send-again", (c) => decide(c, (session, request_id) => useTool(session, sendAgain, { request_id }))),
};
