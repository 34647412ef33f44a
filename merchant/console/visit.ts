// One request from a signed-in merchant.
import type { Request, Response } from 'express';
import { z } from 'zod';
import { html } from '../../domain/basics/html';
import { parseInput } from '../../domain/basics/refusal';
import type { Store } from '../store/connect';
import type { Shop } from '../store/shops';
import { type Page, sendPage } from '../web/layout';
import { notice } from '../web/parts';
import { consolePath, pathSegment, shopPath } from '../web/paths';

const SECTIONS = {
  products: 'Products',
  holds: 'Holds',
  movements: 'Movements',
  orders: 'Orders',
  offers: 'Offers',
  import: 'Import',
  keys: 'API keys',
  settings: 'Settings',
};

/** What a redirect may say was done. Its URL names one of these, so a link cannot put words on the page. */
const OUTCOMES = {
  saved: 'Saved.',
  withdrawn: 'The offer is withdrawn.',
  shipped: 'The order is marked as shipped.',
  declined: 'The order is declined. Its stock is back, and the buyer will be refunded.',
  revoked: 'The key is revoked.',
};

export interface ConsoleRoute {
  method: 'get' | 'post';
  path: string;
  handle: (visit: Visit) => void | Promise<void>;
}

export class Visit {
  constructor(
    readonly store: Store,
    readonly shop: Shop,
    readonly request: Request,
    readonly response: Response,
  ) {}

  /** The path's `:id`. */
  get id(): string {
    return parseInput(z.object({ id: pathSegment }), this.request.params).id;
  }

  path(...segments: string[]): string {
    return consolePath(this.shop.id, ...segments);
  }

  show(page: Page): void {
    const [, current] = this.request.path.split('/');
    const links = Object.entries(SECTIONS).map(
      ([section, name]) =>
        html`<a href="${this.path(section)}" aria-current="${section === current ? 'page' : 'false'}"
          >${name}</a
        >`,
    );
    const navigation = html`<a href="${shopPath(this.shop.id)}">Storefront</a>
      <form method="post" action="${this.path('sign-out')}"><button>Sign out</button></form>
      <nav class="tabs" aria-label="Console">${links}</nav>`;
    const [, outcome] = Object.entries(OUTCOMES).find(([name]) => name === this.request.query.done) ?? [];
    sendPage(
      this.response,
      { brand: { name: this.shop.name, href: this.path() }, navigation },
      { ...page, content: html`${outcome && notice(outcome, 'good')}${page.content}` },
    );
  }

  /** Redirects after a write, so that a reload does not repeat it. */
  finish(outcome: keyof typeof OUTCOMES, ...segments: string[]): void {
    this.response.redirect(303, `${this.path(...segments)}?done=${outcome}`);
  }
}
