// The Channel port: one way to reach a person, a merchant or a program.
export const PERSON_CHANNELS = ['email', 'telegram', 'slack'] as const;
export type PersonChannel = (typeof PERSON_CHANNELS)[number];

export const CHANNELS = [...PERSON_CHANNELS, 'webhook'] as const;
export type ChannelName = (typeof CHANNELS)[number];

export interface Destination {
  /** An email address, a chat's id or a URL. A URL is a secret too. */
  address: string;
  /** What a webhook is signed with. */
  secret?: string;
}

export interface Attachment {
  filename: string;
  contentType: string;
  bytes: Uint8Array;
}

/** Nothing in it is markup. A channel leaves out what it cannot carry. */
export interface Message {
  /** The same on every attempt. */
  id: string;
  title: string;
  lines: string[];
  buttons?: { text: string; data: string }[];
  attachment?: Attachment;
  replyTo?: string;
  /** What a program gets in place of the words. */
  event?: object;
}

/** `refused` means that it certainly did not arrive. A detail is in our own words, and never quotes the destination. */
export type Delivery =
  | { outcome: 'done'; reference?: number }
  | { outcome: 'refused'; detail: string; isFinal?: boolean; retryAfterMs?: number }
  | { outcome: 'unknown'; detail: string };

export interface Channel {
  /** Tries once, within a bounded time, and never rejects: whether to try again is the outbox's decision. */
  deliver(to: Destination, message: Message): Promise<Delivery>;
}
