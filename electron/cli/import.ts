import { type Command, Option } from 'commander'

export interface ImportFlags {
  server: string
  email: string
  mapping?: string
  onlyValid?: boolean
  acceptConflicts?: boolean
  similar?: 'same' | 'new'
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('importa uma planilha para um servidor; se houver erros, não grava nada')
    .argument('<arquivo>', 'planilha .xlsx ou .xls, texto .csv ou .tsv, ou o .zip de uma exportação')
    .requiredOption('--server <url>', 'endereço do servidor')
    .requiredOption('--email <e-mail>', 'e-mail da conta; a senha vem de BIONABIO_PASSWORD ou é pedida')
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
