import type { LabRun } from '../../domain/lab/run';
import type { Json } from '../schema';

export interface LabTables {
  labRuns: { id: string; experiment: LabRun['experiment']; result: Json<LabRun> };
}
