import { type ReactNode, useState } from 'react';
import { path } from '../../client/api-client';
import { type ListedWord, WORD_SOURCE_NAMES } from '../../domain/shopping/words';
import { api } from '../basics/api/client';
import { useAction, useAsOpened } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { ConfirmButton, DialogButton, Form, Page, SearchableTable, TextField } from '../basics/components';

export default function Words(): ReactNode {
  const mayManage = useMay('manage');
  return (
    <Page
      title="Words"
      description="What your people call things, and what is looked for when they ask."
      actions={
        mayManage && (
          <DialogButton label="Add a word" variant="primary">
            {(close) => <WordForm onDone={close} />}
          </DialogButton>
        )
      }
    >
      <SearchableTable<ListedWord>
        label="Words"
        path="/v1/words"
        textOf={({ phrase, means }) => `${phrase} ${means ?? ''}`}
        rowKey={({ phrase }) => phrase}
        empty="No words yet."
        columns={[
          { header: 'When someone says', cell: ({ phrase }) => <strong>{phrase}</strong> },
          { header: 'Look for', cell: ({ means }) => means ?? 'Just that: it is turned off' },
          { header: 'From', cell: ({ source }) => WORD_SOURCE_NAMES[source], minor: true },
          { cell: (word) => mayManage && <WordActions word={word} /> },
        ]}
      />
    </Page>
  );
}

function WordActions({ word }: { word: ListedWord }): ReactNode {
  const url = path`/v1/words/${word.phrase}`;
  return (
    <div className="row">
      <DialogButton small label="Edit" title={`Edit "${word.phrase}"`}>
        {(close) => <WordForm word={word} onDone={close} />}
      </DialogButton>
      {word.source === 'everyday' ? (
        <ConfirmButton small label="Turn off" run={() => api.put(url, { means: null }, word)}>
          "{word.phrase}" will be looked for just as it is written.
        </ConfirmButton>
      ) : (
        <ConfirmButton small variant="danger" label="Remove" run={() => api.delete(url)}>
          "{word.phrase}" will go back to its everyday meaning, if it has one.
        </ConfirmButton>
      )}
    </div>
  );
}

function WordForm({ word, onDone }: { word?: ListedWord; onDone: () => void }): ReactNode {
  const read = useAsOpened(word);
  const [phrase, setPhrase] = useState(word?.phrase ?? '');
  const [means, setMeans] = useState(word?.product ? '' : (word?.means ?? ''));
  const save = useAction(() => api.put(path`/v1/words/${phrase}`, { means }, read), onDone);
  return (
    <Form action={save} submitLabel="Save">
      {!word && (
        <TextField
          name="phrase"
          label="When someone says"
          required
          maxLength={64}
          pattern=".*[\p{L}\d].*"
          value={phrase}
          onChange={setPhrase}
        />
      )}
      <TextField
        name="means"
        label="Look for"
        hint="As a shop would name it. Put commas between choices, the best first."
        required
        value={means}
        onChange={setMeans}
      />
    </Form>
  );
}
