// Someone's webhook endpoint, or Slack, on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually } from './eventually';

export class Receiver {
  url;
  /** Every post, with the status it was given. */
  readonly posts = [];
  /** Gives a status, `'hang'` or `'reset'`. */
  answer = (_post) => 200;
  private server;

  async start() {
    this.server = createServer(async (request, response) => {
      const chunks = await request.toArray().catch(() => null);
      if (!chunks) return;
      const raw = Buffer.concat(chunks).toString();
      const post = { path: request.url, headers: request.headers, raw, body: JSON.parse(raw) };
      const status = this.answer(post);
      this.posts.push({ ...post, status });
      if (status === 'reset') request.socket.destroy();
      else if (status !== 'hang') response.writeHead(status).end();
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** The posts to a path that were accepted, and have every fragment. */
  accepted(path, ...fragments) {
    return this.posts.filter(
      (post) =>
        post.path === path && post.status === 200 && fragments.every((part) => post.raw.includes(part)),
    );
  }

  received(path, ...fragments) {
    return eventually(() => {
      const [post] = this.accepted(path, ...fragments);
      if (!post) throw new Error(`No post to ${path} has ${fragments}.`);
      return post;
    });
  }
}
