import { isCancelled, type CallOptions } from '../backend';

export interface Task {
  label: string;
  fraction: number | null;
  cancel: () => void;
}

export const tasks = $state<Task[]>([]);

/** Shows long work in the status bar, with its progress and a way to cancel. Undefined if the user cancels. */
export async function runTask<Result>(label: string, work: (options: CallOptions) => Promise<Result>) {
  const controller = new AbortController();
  const task: Task = $state({ label, fraction: null, cancel: () => controller.abort() });
  tasks.push(task);
  try {
    return await work({ signal: controller.signal, onProgress: ({ fraction }) => (task.fraction = fraction) });
  } catch (error) {
    if (isCancelled(error)) return undefined;
    throw error;
  } finally {
    tasks.splice(tasks.indexOf(task), 1);
  }
}
