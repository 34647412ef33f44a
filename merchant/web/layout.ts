// The frame that the console and the storefront share.
import type { ErrorRequestHandler, Response } from 'express';
import { html, type Html } from '../../domain/basics/html';
import type { Log } from '../../domain/basics/service';
import { toRefusal } from './problems';

export interface Frame {
  brand: { name: string; href: string };
  /** What follows the brand in the header. */
  navigation?: Html;
}

export interface Page {
  title: string;
  content: Html;
  head?: Html;
}

export const PLAIN_FRAME: Frame = { brand: { name: 'Shops', href: '/' } };

export function sendPage(
  response: Response,
  { brand, navigation }: Frame,
  { title, content, head }: Page,
): void {
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title === brand.name ? title : `${title} · ${brand.name}`}</title>
        <link rel="icon" href="/assets/icon.svg" />
        <link rel="stylesheet" href="/assets/base.css" />
        <link rel="stylesheet" href="/assets/parts.css" />
        <link rel="stylesheet" href="/assets/storefront.css" />
        ${head}
      </head>
      <body>
        <a class="skip" href="#content">Skip to the content</a>
        <header>
          <div class="bar"><a class="brand" href="${brand.href}">${brand.name}</a>${navigation}</div>
        </header>
        <main id="content">${content}</main>
      </body>
    </html>`;
  response.type('html').send(page.text);
}

const ERROR_TITLES: Record<number, string> = {
  401: 'Sign in',
  404: 'Not found',
  429: 'Too many requests',
  503: 'The shop is unavailable',
};

export function errorPages(log: Log): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const { status, message } = toRefusal(error, request, log);
    if (response.headersSent) return void response.destroy();
    const title = ERROR_TITLES[status] ?? 'That did not work';
    const command = `npx countersign merchants login-link ${String(response.locals.merchantId ?? 'MERCHANT')}`;
    sendPage(response.status(status), PLAIN_FRAME, {
      title,
      content: html`<section class="card narrow">
        <h1>${title}</h1>
        <p>${message}</p>
        ${
          status === 401
            ? html`<p>An owner gets one with:</p>
                <pre>${command}</pre>`
            : html`<a href="/">See all shops</a>`
        }
      </section>`,
    });
  };
}
