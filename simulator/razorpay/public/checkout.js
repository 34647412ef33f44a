// Stands in for Razorpay's checkout.js: the same constructor, with the simulator's pay page in a frame.
(() => {
  const { origin } = new URL(document.currentScript.src);

  window.Razorpay = class {
    #options;
    #onFailure = () => {};

    constructor(options) {
      this.#options = options;
    }

    on(event, listener) {
      if (event === 'payment.failed') this.#onFailure = listener;
    }

    open() {
      const frame = document.createElement('iframe');
      frame.title = 'Simulated payment';
      frame.src = `${origin}/pay?${new URLSearchParams({ order: this.#options.order_id })}`;
      Object.assign(frame.style, { position: 'fixed', inset: 0, width: '100%', height: '100%', border: 0 });
      const listen = ({ source, data }) => {
        if (source !== frame.contentWindow) return;
        window.removeEventListener('message', listen);
        frame.remove();
        if (this.#options.redirect && (data.razorpay_signature || data.error)) this.#postBack(data);
        else if (data.razorpay_signature) this.#options.handler(data);
        else if (data.error) this.#onFailure(data);
        else this.#options.modal?.ondismiss?.();
      };
      window.addEventListener('message', listen);
      document.body.append(frame);
      frame.focus();
    }

    #postBack({ error, ...signed }) {
      const form = Object.assign(document.createElement('form'), {
        method: 'POST',
        action: this.#options.callback_url,
      });
      for (const [name, value] of Object.entries(
        error ? { 'error[description]': error.description } : signed,
      ))
        form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
      document.body.append(form);
      form.submit();
    }
  };
})();
