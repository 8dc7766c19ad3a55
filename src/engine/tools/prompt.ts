/** A task that a person can pick in their assistant. It holds no hotel data: the tools that it names fetch that. */
export interface Prompt {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** It is offered only to a connection that has all of these. */
  readonly tools: readonly string[];
  /** Each optional, with its description. */
  readonly arguments: Readonly<Record<string, string>>;
  readonly text: string;
}
