import { basename } from 'node:path'
import type { runsChannels } from '../../../preload/channels/runs.ts'
import { openToSend } from '../../client/attachments.ts'
import { AppError } from '../../domain/app-error.ts'
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../domain/imports/file-choice.ts'
import { A4 } from '../../domain/labels/layout.ts'
import { benchMapHtml } from '../../domain/runs/bench-map.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'

const A4_LANDSCAPE = { width: A4.height, height: A4.width }

export const runsHandlers: Handlers<typeof runsChannels> = {
  'runFiles.choose': (_args, { files }) => files.open({ title: 'Arquivo de resultados do equipamento' }),

  async 'runFiles.load'({ source, ...query }, { api, files }) {
    const path = 'fileId' in source ? files.pathOf(source.fileId) : ''
    const file =
      'text' in source
        ? new File([`${source.text}\n`], 'Tabela colada.txt')
        : new File([await openToSend(path)], basename(path))
    if (file.size > MAX_FILE_BYTES) throw new AppError('FILE_TOO_LARGE', FILE_TOO_LARGE)
    return api.call('runs.load', { file }, { query })
  },

  async 'runFiles.printMap'({ uuid, output }, { api, files }) {
    const { run } = await api.call('runs.read', { uuid })
    if (!run) throw new AppError('NO_PLATE', 'Esta corrida não tem placa.')
    const html = benchMapHtml(run)
    return printOrSave(
      { title: 'Salvar o mapa de bancada', name: run.name, page: A4_LANDSCAPE, html },
      output,
      files,
    )
  },

  'runFiles.saveSetup': ({ name, ...args }, { api, files, signal }) =>
    files.save(
      {
        title: 'Salvar o arquivo de montagem',
        fileName: args.instrument === 'cfx' ? `${name} CFX ${args.target}.csv` : `${name} QuantStudio.txt`,
        signal,
      },
      async () => (await api.download('runs.setup', args)).stream,
    ),
}
