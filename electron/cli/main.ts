import { Command } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { addBackupCommands } from './backup.ts'
import { addCheckCommand } from './check.ts'
import { addExportCommand } from './export.ts'
import { addImportCommand } from './import.ts'
import { addPlateCommand } from './plate.ts'
import { inPortuguese } from './portuguese.ts'
import { addServeCommand } from './serve.ts'
import { addSyncCommand } from './sync.ts'
import { addUserCommands } from './user.ts'

/** This file runs both from source and from the bundle, where the entry points lie side by side. */
const jobThreadEntry = new URL(
  import.meta.url.endsWith('.ts') ? '../workers/job-thread.ts' : './job-thread.js',
  import.meta.url,
)

const program = inPortuguese(new Command('bionabio'))
  .description('BIONABIO: banco de amostras para vigilância de patógenos em fauna silvestre')
  .version(manifest.version, '-V, --version', 'mostra a versão')

addServeCommand(program, jobThreadEntry)
addUserCommands(program)
addCheckCommand(program)
addPlateCommand(program)
addImportCommand(program)
addExportCommand(program)
addBackupCommands(program)
addSyncCommand(program, jobThreadEntry)

program.parseAsync(process.argv.slice(2), { from: 'user' }).catch((error: unknown) => {
  console.error(`Erro: ${error instanceof Error ? error.message : String(error)}`)
  process.exitCode = 1
})
