// Uploads the chosen file, and shows the progress and the report that the server streams back.
const form = document.querySelector('#upload');
const progress = document.querySelector('#progress');
const report = document.querySelector('#report');
const STAGES = { reading: 'Reading the file', saving: 'Saving the products' };

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const button = form.querySelector('button');
  button.disabled = true;
  report.replaceChildren();
  showProgress('Uploading');
  try {
    const { markup, needsOptions } = await upload();
    // The server made this markup, and escaped whatever came from the file.
    report.innerHTML = markup;
    form.querySelector('details').open ||= needsOptions;
  } catch (error) {
    report.append(
      Object.assign(document.createElement('div'), {
        className: 'notice bad',
        role: 'alert',
        textContent: `The import did not finish: ${error.message}. It is safe to choose the file and import it again.`,
      }),
    );
  }
  button.disabled = false;
  progress.hidden = true;
  report.focus();
});

async function upload() {
  const options = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  const response = await fetch(`${form.action}?${options}`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: form.elements.file.files[0],
  });
  if (response.status === 401) throw new Error('your session has ended, so sign in with a new link');
  if (!response.ok) throw new Error(`the shop answered ${response.status}`);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ''; ;) {
    const { done, value } = await reader.read();
    if (done) throw new Error('the connection was lost');
    const lines = value.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (!event.progress) return event;
      showProgress(STAGES[event.progress.stage], event.progress.percent);
    }
  }
}

function showProgress(stage, percent) {
  const bar = progress.querySelector('progress');
  progress.hidden = false;
  progress.querySelector('span').textContent = `${stage}…`;
  if (percent === undefined) bar.removeAttribute('value');
  else bar.value = percent;
}
