import { type Command, Option } from 'commander'
import { type ServerFlags, withServerOptions } from './server-options.ts'

export interface ImportFlags extends ServerFlags {
  mapping?: string
  onlyValid?: boolean
  acceptConflicts?: boolean
  similar?: 'same' | 'new'
}

export function addImportCommand(program: Command): void {
  withServerOptions(program.command('import'))
    .description('importa uma planilha para um servidor; se houver erros, não grava nada')
    .argument('<arquivo>', 'planilha .xlsx ou .xls, texto .csv ou .tsv, ou o .zip de uma exportação')
    .option('--mapping <arquivo>', 'mapeamento salvo pelo assistente')
    .option('--only-valid', 'importa as linhas válidas mesmo que outras tenham erros')
    .option('--accept-conflicts', 'nos conflitos, grava os valores da planilha')
    .addOption(
      new Option(
        '--similar <resposta>',
        'linhas parecidas com um registro gravado: são ele mesmo (same) ou registros novos (new)',
      ).choices(['same', 'new']),
    )
    .action(async (file: string, flags: ImportFlags) => {
      const { importFile } = await import('./import-file.ts')
      if (!(await importFile(file, flags))) process.exitCode = 1
    })
}
