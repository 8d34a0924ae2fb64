import type { Command } from 'commander'
import { type ServerFlags, withServerOptions } from './server-options.ts'

export interface SyncOptions extends ServerFlags {
  data: string
  project?: string[]
  name?: string
}

export function addSyncCommand(program: Command, jobThreadEntry: URL): void {
  withServerOptions(program.command('sync'))
    .description('faz uma cópia de campo em uma pasta nova, ou sincroniza a que está nela')
    .requiredOption('--data <pasta>', 'pasta da cópia de campo')
    .option('--project <projeto...>', 'projetos de uma cópia nova (padrão: todo o trabalho da pessoa)')
    .option('--name <nome>', 'nome de uma cópia nova (padrão: o deste computador)')
    .action(async (options: SyncOptions) =>
      (await import('./sync-copy.ts')).syncCopy(options, jobThreadEntry),
    )
}
