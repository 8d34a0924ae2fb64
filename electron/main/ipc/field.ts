import { createReadStream } from 'node:fs'
import { join } from 'node:path'
import type { fieldChannels } from '../../../preload/channels/field.ts'
import { answerFile, openAnswer, saveForLab } from '../../client/sync.ts'
import { AppError, generalError, hasCode } from '../../domain/app-error.ts'
import { exceeds, hasUnsent } from '../../domain/field/unsent.ts'
import { today } from '../../domain/parse/date.ts'
import { SYNC_FILE_EXTENSION } from '../../domain/sync/schemas.ts'
import type { Desktop } from '../desktop.ts'
import { makeCopy } from '../field/take.ts'
import { log } from '../log.ts'
import { privateFolder } from '../opened-copies.ts'
import { refuseIfLocked, switchTo } from './choice.ts'
import type { Handlers } from './handler.ts'

const filters = [{ name: 'Sincronização do BIONABIO', extensions: [SYNC_FILE_EXTENSION] }]

const fileName = (start: string) => `${start}_${today()}.${SYNC_FILE_EXTENSION}`

function copyInUse({ connection, field }: Desktop) {
  if (connection.state.mode !== 'field' || !field.lab)
    throw new AppError('NO_FIELD_COPY', 'Este computador não está usando uma cópia de campo.')
  return { field, lab: field.lab }
}

async function turnToCopy(desktop: Desktop): Promise<void> {
  const { lab, folder } = desktop.field
  if (!lab) throw new AppError('NO_FIELD_COPY', 'Este computador não guarda nenhuma cópia de campo.')
  await switchTo(desktop, { mode: 'field', dataDir: folder.dataDir, lab })
}

export const fieldHandlers: Handlers<typeof fieldChannels> = {
  async 'field.take'({ projects, password, confirmedServer }, { user, signal, can, desktop }) {
    const { connection, session, field, busy } = desktop
    const { lab } = connection
    const reason = 'cópia de campo em preparação'
    if (field.folder.trip || busy.reasons.includes(reason))
      throw new AppError('CONFLICT', 'Este computador já guarda uma cópia de campo.')
    if (!lab || !can('sync'))
      throw new AppError('NO_LAB', 'Conecte este computador ao laboratório antes de levá-lo para o campo.')
    if (desktop.state.runningWork.length > 0)
      throw new AppError('BUSY', `Espere terminar: ${desktop.state.runningWork.join(', ')}.`)
    await busy.during(reason, async () => {
      await session.unlock(password, confirmedServer)
      // Not the call's own client, which a cancellation would keep from revoking what it began.
      const signedIn = session.current?.api
      if (!signedIn) throw generalError('CANCELLED')
      await makeCopy(field.folder, { lab, signedIn, visitor: session.visitorApi, password, projects, signal })
    })
    signal.throwIfAborted()
    // A long first sync outlasts the person at the screen.
    const unattended = session.state.locked
    await turnToCopy(desktop)
    await connection.embedded?.started()
    if (!unattended) await session.signIn(user.email, password)
  },

  'field.sync': (_args, { desktop }) => copyInUse(desktop).field.sync(),

  async 'field.checkReturn'(_args, { desktop }) {
    const { field } = copyInUse(desktop)
    const reached = await field.sync().then(Boolean, () => false)
    return { unsent: await field.unsent(), reached }
  },

  async 'field.leave'(_args, { desktop }) {
    refuseIfLocked(desktop)
    await switchTo(desktop, copyInUse(desktop).lab)
  },

  async 'field.discard'(accepted, { desktop }) {
    const { field, lab } = copyInUse(desktop)
    const unsent = await field.unsent()
    if (!unsent || exceeds(unsent, accepted))
      throw new AppError('CONFLICT', 'A cópia tem trabalho novo, e não foi descartada. Confira de novo.')
    await field.sync(true).catch((error: unknown) => {
      if (hasCode(error, 'CANCELLED')) throw error
      log.warn('The lab could not be told that its field copy was given back', error)
    })
    await switchTo(desktop, lab)
    // Work that the lab lacks is out of the way, and still on the disk.
    await (hasUnsent(field.folder.trip?.unsent ?? null) ? field.folder.setAside() : field.folder.erase())
    desktop.publish()
  },

  async 'field.giveUp'(_args, { desktop }) {
    const { field, lab } = copyInUse(desktop)
    if (desktop.connection.state.failure?.code !== 'DATABASE_DAMAGED')
      throw new AppError('FORBIDDEN', 'Entre na cópia de campo, e use "Voltar ao laboratório".')
    await switchTo(desktop, lab)
    await field.folder.setAside()
    desktop.publish()
  },

  async 'field.reopen'(_args, { desktop }) {
    refuseIfLocked(desktop)
    const { connection, field } = desktop
    // The lab may have another address or key by now. Only its own database can read what the copy sends.
    if (connection.lab && connection.labId === field.folder.trip?.labId)
      await field.folder.update({ lab: connection.lab })
    await turnToCopy(desktop)
  },

  async 'field.saveForLab'(_args, { files, desktop }) {
    const { field } = copyInUse(desktop)
    const title = 'Salvar o arquivo para o laboratório'
    const path = await files.chooseSavePath({ title, filters, fileName: fileName('para_o_laboratorio') })
    if (!path) return null
    await desktop.busy.during('gravação do arquivo em andamento', () =>
      field.use((copy) => saveForLab(copy, path)),
    )
    return files.register(path)
  },

  async 'field.openAnswer'(_args, { files, desktop }) {
    const { field } = copyInUse(desktop)
    const file = await files.open({ title: 'Resposta do laboratório', filters })
    return file && field.use((copy) => openAnswer(copy, files.pathOf(file.id)))
  },

  async 'field.answerFile'(_args, { api, files, desktop }) {
    const file = await files.open({ title: 'Arquivo de uma cópia de campo', filters })
    if (!file) return null
    // A file that is refused asks for no place to save its answer.
    const kept = join(await privateFolder(desktop.session.current?.signal), 'answer')
    const summary = await desktop.busy.during('sincronização em andamento', () =>
      answerFile(api, files.pathOf(file.id), kept),
    )
    const saving = {
      title: 'Salvar a resposta para a cópia de campo',
      filters,
      fileName: fileName('resposta_do_laboratorio'),
    }
    return { ...summary, answer: await files.save(saving, () => createReadStream(kept)) }
  },
}
