const POLL_MS = 1000;
// These cannot open the bank's window, so Checkout must leave this page and come back to it.
const IN_APP_BROWSER =
  /\bwv\b|FBA[NV]|Instagram|Telegram|Slack|UCBrowser|Opera Mini|(iPhone|iPad)(?!.*Safari)/;
const button = document.getElementById('pay');
const notice = document.getElementById('status');
let checkout;
let secondsLeft;
let isPayable = Boolean(button);

/** Once the server has closed the page to payment, its word stands. */
function say(message) {
  if (isPayable) notice.textContent = message;
}

/** Shows what the server knows until the purchase ends. */
async function follow() {
  const status = await fetch(location.href, { headers: { accept: 'application/json' } })
    .then((response) => response.json())
    .catch(() => ({}));
  secondsLeft = status.secondsLeft ?? secondsLeft;
  // A payment that was being checked turned out not to count.
  if (status.payable && !isPayable) return location.reload();
  if (status.state && !status.payable) {
    isPayable = false;
    button?.remove();
    notice.dataset.state = status.state;
    notice.textContent = status.message;
  }
  if ([undefined, 'awaiting_payment', 'finalizing'].includes(status.state)) setTimeout(follow, POLL_MS);
}

async function report({ razorpay_order_id, razorpay_payment_id, razorpay_signature }) {
  button.remove();
  say('Checking your payment…');
  const body = JSON.stringify({ razorpay_order_id, razorpay_payment_id, razorpay_signature });
  // If this is lost, the webhook or the sweeper finds the payment.
  await fetch('/v1/checkout/callback', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  }).catch(() => {});
}

button?.addEventListener('click', () => {
  if (!window.Razorpay) return say('The payment form did not load. Reload this page to try again.');
  const { key, order, amount, merchant } = button.dataset;
  const modal = { ondismiss: () => say('Not paid yet. You can try again.') };
  checkout = new window.Razorpay({
    key,
    order_id: order,
    amount: Number(amount),
    currency: 'INR',
    name: merchant,
    timeout: secondsLeft,
    ...(IN_APP_BROWSER.test(navigator.userAgent)
      ? { callback_url: location.origin + location.pathname, redirect: true }
      : { handler: report }),
    modal,
  });
  checkout.on('payment.failed', ({ error }) => say(`${error.description} You can try again.`));
  checkout.open();
});

if (button) fetch(`${location.pathname}/open`, { method: 'POST' }).then(follow, follow);
else follow();
