import type { TaskEnv } from '../threads/protocol.ts'

export default async function run(_env: TaskEnv, _input: null): Promise<void> {}
