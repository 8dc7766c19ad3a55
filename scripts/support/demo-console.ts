/** A signed-in visit to the demo's console, by plain HTTP. */
export interface DemoConsole {
  /** Paths are below the group's console, unless they start with a slash. */
  get(path: string): Promise<Response>;
  /** Gives the path that the form leads to, and throws if it is refused. */
  post(path: string, fields?: Readonly<Record<string, string>>): Promise<string>;
}

const GROUP = "coastal";

export async function signInToDemoAs(url: string, name: string): Promise<DemoConsole> {
  let cookie = "";
  const send = (path: string, init: RequestInit = {}): Promise<Response> =>
    fetch(new URL(path, `${url}/console/${GROUP}/`), {
      ...init,
      redirect: "manual",
      headers: { Cookie: cookie, Origin: url },
    });
  const submit = async (path: string, fields = {}): Promise<Response> => {
    const response = await send(path, { method: "POST", body: new URLSearchParams(fields) });
    if (response.status === 303) return response;
    const alert = /role="alert">([^<]*)/.exec(await response.text())?.[1];
    throw new Error(`${path} answered ${response.status}: ${alert}`);
  };

  const buttons = (await (await send(`/sign-in?group=${GROUP}`)).text()).split("<button");
  const [, person] =
    /name="person" value="([^"]*)"/.exec(buttons.find((button) => button.includes(name)) ?? "") ?? [];
  const signedIn = await submit(`/sign-in/${GROUP}/demo`, { person });
  cookie = signedIn.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  return {
    get: (path) => send(path),
    post: async (path, fields) => (await submit(path, fields)).headers.get("Location") ?? "",
  };
}
