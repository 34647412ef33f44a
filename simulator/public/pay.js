const orderUrl = `/_sim/orders/${encodeURIComponent(new URLSearchParams(location.search).get('order'))}`;
const element = (id) => document.getElementById(id);

function finish(result) {
  element('status').textContent =
    result.error?.description ?? (result.razorpay_signature ? 'Paid.' : 'Abandoned.');
  if (window.parent !== window) window.parent.postMessage(result, '*');
}

for (const outcome of ['success', 'failure']) {
  element(outcome).addEventListener('click', async () => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ outcome }),
    };
    finish(await (await fetch(`${orderUrl}/pay`, request)).json());
  });
}
element('abandon').addEventListener('click', () => finish({}));

fetch(orderUrl)
  .then((response) => response.json())
  .then(({ amount, currency, error }) => {
    element('amount').textContent = error
      ? 'Unknown order'
      : new Intl.NumberFormat('en-IN', { style: 'currency', currency }).format(amount / 100);
  });
