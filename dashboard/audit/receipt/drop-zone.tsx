import { type DragEvent, type ReactNode, useState } from 'react';
import './drop-zone.css';

interface DropZoneProps {
  label: string;
  hint: string;
  file: File | undefined;
  onFile: (file: File) => void;
}

/** Takes a JSON file that is dropped on it, or chosen by click or keyboard. */
export function DropZone({ label, hint, file, onFile }: DropZoneProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null): void => files?.[0] && onFile(files[0]);
  function hover(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
  }
  return (
    <label
      className={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={(event) => {
        hover(event);
        take(event.dataTransfer.files);
      }}
    >
      <strong>{label}</strong>
      <span className="muted small">{file?.name ?? hint}</span>
      <input
        type="file"
        className="visually-hidden"
        accept=".json,application/json"
        onChange={({ target }) => {
          take(target.files);
          // So that choosing the same file again, perhaps edited, counts as a change.
          target.value = '';
        }}
      />
    </label>
  );
}
