// What the type checker cannot know about the pages: their elements and their own events.

/** The elements that scripts use as more than a plain `HTMLElement`, by id. */
interface ElementsById {
  dark: HTMLLinkElement;
  line: HTMLInputElement;
  panel: HTMLDialogElement;
  "panel-extra": HTMLDetailsElement;
  "panel-form": HTMLFormElement;
  "panel-send": HTMLButtonElement;
  query: HTMLInputElement;
  scrubber: HTMLInputElement;
  watching: HTMLDetailsElement;
  who: HTMLSelectElement;
}

/** The server's answer to a request. See cli/web/common/routing.py. */
interface Answer {
  ok: boolean;
  /** HTML to show. */
  said: string;
  /** An address to open. */
  go?: string;
  /** The values of a form to open. */
  next?: string;
  /** Whether to turn the Secret switch off. */
  ends_secrecy?: boolean;
  /** The values of a form to open in place of the one that was asked for. */
  replacement?: string | null;
  /** The last entry when a form was previewed. */
  seen?: number;
  regions?: Regions;
  /** Whether the record still holds a phone's receipt. */
  holds?: boolean;
  /** Plain text to copy. */
  text?: string;
}

/** The parts of each region. `html` is null for a part that the page already has. */
type Regions = Record<string, [key: string, digest: string, html: string | null][]>;

interface DocumentEventMap {
  answered: CustomEvent<Answer & { route: string; values: string; key: string }>;
  formdata: FormDataEvent & { target: HTMLFormElement };
  input: InputEvent;
  unsent: CustomEvent<string | false>;
}

// Scripts only search for HTML elements, and only listen to clicks and keys on them.

interface ParentNode {
  querySelector<K extends keyof HTMLElementTagNameMap>(tag: K): HTMLElementTagNameMap[K];
  querySelector(selectors: `${string}[type=file]`): HTMLInputElement;
  querySelector(selectors: string): HTMLElement;
  querySelectorAll<K extends keyof HTMLElementTagNameMap>(tag: K): NodeListOf<HTMLElementTagNameMap[K]>;
  querySelectorAll(selectors: `form[${string}]`): NodeListOf<HTMLFormElement>;
  querySelectorAll(selectors: `input[${string}]`): NodeListOf<HTMLInputElement>;
  querySelectorAll(selectors: string): NodeListOf<HTMLElement>;
}

interface Element {
  closest(selectors: "a[href]"): HTMLAnchorElement;
  closest(selectors: string): HTMLElement;
}

interface UIEvent {
  readonly target: HTMLElement;
}

interface SubmitEvent {
  readonly target: HTMLFormElement;
}
