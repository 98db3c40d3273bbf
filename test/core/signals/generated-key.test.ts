import { generatedKey } from '../../../src/core/signals/rearrangements';
import { describeSignal } from './examples';

describeSignal(generatedKey, {
  confirmed: { 'a member that is named by an id': ({ uuid }) => ({ body: { sessions: { [uuid]: { user: 'sam' } } } }) },
  data: { 'a field with a new name': ({ take }) => ({ body: { [take ? 'colour' : 'shading']: { user: 'sam' } } }) },
});
