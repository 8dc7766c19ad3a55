/** A signed-in visit to the demo's console, by plain HTTP. */
export interface DemoConsole {
  /** Paths are below the group's console, unless they start with a slash. */
  get(path: string): Promise<Response>;
  /** Gives the path that the form leads to, and throws if it is refused. */
  post(path: string, fields?: Readonly<Record<string, string>>): Promise<string>;
}

const GROUP = "coastal";

export async function signInToDemoAs(url: string, name: string): Promise<DemoConsole> {
  const cookies = new Map<string, string>();
  const send = async (path: string, init: RequestInit = {}): Promise<Response> => {
    const headers = { Cookie: [...cookies.values()].join("; "), Origin: url };
    const response = await fetch(new URL(path, `${url}/console/${GROUP}/`), {
      ...init,
      redirect: "manual",
      headers,
    });
    for (const [pair = ""] of response.headers.getSetCookie().map((line) => line.split(";"))) {
      cookies.set(pair.slice(0, pair.indexOf("=")), pair);
    }
    return response;
  };
  const submit = async (path: string, fields = {}): Promise<Response> => {
    const response = await send(path, { method: "POST", body: new URLSearchParams(fields) });
    if (response.headers.has("Location")) return response;
    const alert = /role="alert">([^<]*)/.exec(await response.text())?.[1];
    throw new Error(`${path} answered ${response.status}: ${alert}`);
  };

  const buttons = (await (await send(`/sign-in?group=${GROUP}`)).text()).split("<button");
  const [, person] =
    /name="person" value="([^"]*)"/.exec(buttons.find((button) => button.includes(name)) ?? "") ?? [];
  await submit(`/sign-in/${GROUP}/demo`, { person });
  return {
    get: (path) => send(path),
    post: async (path, fields) => (await submit(path, fields)).headers.get("Location") ?? "",
  };
}
