import { modelAnswer } from '../../../src/core/signals/model-answer';
import { describeSignal } from './examples';

describeSignal(modelAnswer, {
  detected: {
    'its id and time': ({ token, time }) => ({
      body: { id: `chatcmpl-${token}`, created: Date.parse(time()) / 1000, model: 'm', choices: [] },
    }),
  },
  data: {
    'its model': ({ token, take }) => ({
      body: { id: `chatcmpl-${token}`, model: `m-2024-0${take + 1}-13`, choices: [] },
    }),
  },
});
