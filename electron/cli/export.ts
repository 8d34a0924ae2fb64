import { resolve } from 'node:path'
import type { Command } from 'commander'
import { EXPORT_FORMAT_NAMES, EXPORT_STARTED } from '../domain/exports/formats.ts'
import { onInterruption } from './interruption.ts'
import { type ServerFlags, withServerOptions } from './server-options.ts'

interface ExportOptions extends ServerFlags {
  format: string
  out: string
  all?: boolean
}

async function exportRecords({ format, out, all, ...server }: ExportOptions): Promise<void> {
  const [
    { exportRequestSchema },
    { signInTo },
    { exportThroughJob, requestBaseExport },
    { writeFileAtomically },
  ] = await Promise.all([
    import('../domain/exports/schemas.ts'),
    import('./sign-in.ts'),
    import('../client/exports.ts'),
    import('../client/atomic-file.ts'),
  ])
  const request = exportRequestSchema.safeParse({ format, allData: all })
  if (!request.success) throw new Error(request.error.issues[0]?.message)

  const session = await signInTo(server)
  const interruption = new AbortController()
  onInterruption(() => interruption.abort())
  const { signal } = interruption
  const [api, path] = [session.api.with({ signal }), resolve(out)]
  try {
    if (session.server.capabilities.includes('exports')) {
      const { paths, notes } = await exportThroughJob(api, request.data, path, { signal })
      for (const note of notes) console.error(note)
      console.log(paths.join('\n'))
    } else {
      const content = await requestBaseExport(api, request.data)
      if (content) await writeFileAtomically(path, content, { signal })
      console.log(content ? path : EXPORT_STARTED)
    }
  } finally {
    await session.close()
  }
}

export function addExportCommand(program: Command): void {
  withServerOptions(program.command('export'))
    .description('exporta registros de um servidor e mostra o caminho de cada arquivo salvo')
    .requiredOption('--format <formato>', `${EXPORT_FORMAT_NAMES.join(', ')} (xlsx é o mesmo que excel)`)
    .requiredOption('--out <arquivo>', 'onde salvar')
    .option('--all', 'exporta os dados de todos (só para pesquisadores)')
    .action(exportRecords)
}
