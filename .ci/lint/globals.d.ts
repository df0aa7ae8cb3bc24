// Types that the scripts in static/js share: the vendored libraries, and the site's own events.

declare const htmx: {
  ajax(
    verb: string,
    url: string,
    context: { source: Element | string; target: Element | string; values?: object },
  ): Promise<void>;
  defineExtension(
    name: string,
    extension: {
      isInlineSwap?(style: string): boolean;
      handleSwap(style: string, target: Element, fragment: Node): Element[] | false;
    },
  ): void;
  process(element: Element): void;
  swap(target: Element, html: string, options: { swapStyle: string; settleDelay: number }): void;
  trigger(element: Element, name: string): void;
};

declare const Idiomorph: {
  morph(target: Element, content: Node, options: { morphStyle: string; callbacks: object }): void;
};

type HtmxParameters = Record<string, string | number | null>;

/** What the scripts read from htmx's events. Each event has only some of these. */
type HtmxEvent = CustomEvent<{
  elt: HTMLElement;
  headers: Record<string, string>;
  parameters: HtmxParameters;
  requestConfig: {
    verb: string;
    path: string;
    headers: Record<string, string>;
    parameters: HtmxParameters;
    formData: FormData;
  };
  serverResponse: string;
  shouldSwap: boolean;
  successful?: boolean;
  target: HTMLElement;
  triggeringEvent: SubmitEvent;
  verb: string;
  xhr: XMLHttpRequest;
}>;

interface Toast {
  kind: string;
  title: string;
  detail: string;
}

/** Something that happened in the game, as the server describes it. Each kind has only some fields. */
interface GameEvent {
  kind: string;
  ply: number;
  text: string;
  dialog: HTMLDialogElement | null;
  /** Whether the table on the page already includes this event. */
  afterSwap?: boolean;
  banter: [seat: number, text: string] | null;
  caida: boolean;
  card: string;
  cards: string[];
  dealer: number;
  limpia: boolean;
  opensHand: boolean;
  piles?: number[];
  points: number;
  run: string[];
  score?: string;
  scores: number[];
  seat: number;
  side: number;
  targets: string[];
  toasts: Toast[];
}

/** A new state of the table, with the events that led to it. */
interface TableUpdate {
  html: string;
  title: string;
  status: string;
  events: GameEvent[];
  version: number;
  ply: number;
  notice?: string | null;
  /** Whether it may be older than the table on the page. */
  rewind: boolean;
  receivedAt: number;
}

interface GlobalEventHandlersEventMap {
  "htmx:afterRequest": HtmxEvent;
  "htmx:afterSettle": HtmxEvent;
  "htmx:beforeOnLoad": HtmxEvent;
  "htmx:beforeSwap": HtmxEvent;
  "htmx:configRequest": HtmxEvent;
  "htmx:confirm": HtmxEvent;
  "htmx:responseError": HtmxEvent;
  "htmx:sendError": HtmxEvent;
  "htmx:timeout": HtmxEvent;
  "match:assisted": CustomEvent<{ notice: string }>;
  "notifications:added": CustomEvent<string>;
  "table:received": CustomEvent<TableUpdate>;
  "table:shown": CustomEvent<{ moved: boolean; receivedAt: number }>;
}
