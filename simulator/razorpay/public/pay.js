// One page plays the payer of an order, of a Payment Link, and of a request to block funds.
const query = new URLSearchParams(location.search);
const kind = ['link', 'block'].find((name) => query.has(name)) ?? 'order';
const subjectUrl = `/_sim/${kind}s/${encodeURIComponent(query.get(kind))}`;
const element = (id) => document.getElementById(id);

function describe(result) {
  if (result.error) return result.error.description;
  if (result.recurring_details) return `The block is ${result.recurring_details.status}.`;
  return result.razorpay_signature ? 'Paid.' : 'Abandoned.';
}

function finish(result) {
  element('status').textContent = describe(result);
  if (window.parent !== window) window.parent.postMessage(result, '*');
}

if (kind === 'block') {
  document.querySelector('h1').textContent = 'Simulated UPI app: block these funds?';
  element('success').textContent = 'Authorize';
  element('failure').textContent = 'Decline';
}

for (const outcome of ['success', 'failure']) {
  element(outcome).addEventListener('click', async () => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ outcome }),
    };
    finish(await (await fetch(`${subjectUrl}/${kind === 'block' ? 'answer' : 'pay'}`, request)).json());
  });
}
element('abandon').addEventListener('click', () => finish({}));

fetch(subjectUrl)
  .then((response) => response.json())
  .then(({ max_amount: blocked, amount = blocked, currency = 'INR', error }) => {
    element('amount').textContent = error
      ? `Unknown ${kind}`
      : new Intl.NumberFormat('en-IN', { style: 'currency', currency }).format(amount / 100);
  });
