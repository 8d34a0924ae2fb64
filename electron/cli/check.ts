import type { Command } from 'commander'

interface CheckFlags {
  mapping?: string
  json?: boolean
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('mostra como cada linha de uma planilha é entendida, e os problemas; não importa nada')
    .argument('<arquivo>', 'planilha .xlsx ou .xls, texto .csv ou .tsv, ou o .zip de uma exportação')
    .option('--mapping <arquivo>', 'mapeamento salvo pelo assistente')
    .option('--json', 'responde em JSON')
    .action(async (file: string, flags: CheckFlags) => {
      const { checkFile } = await import('./check-file.ts')
      if (!(await checkFile(file, flags))) process.exitCode = 1
    })
}
