import { AppError, generalError } from '../../domain/app-error.ts'
import type { Choice } from '../connection/choice.ts'
import { noteLocalRecords } from '../connection/local-records.ts'
import type { Desktop } from '../desktop.ts'

export function refuseIfManaged(managed: boolean): void {
  if (managed) throw new AppError('MANAGED', 'Esta configuração foi definida pela equipe de TI.')
}

export function refuseIfLocked({ state }: Desktop): void {
  if (state.session.locked && state.connection.status !== 'failed') throw generalError('LOCKED')
}

export function requireFreeChoice(desktop: Desktop): void {
  refuseIfManaged(desktop.state.managed.server)
  refuseIfLocked(desktop)
}

/** The one way from one database to another. A field copy that is left stays on the disk, with a note of what it holds. */
export async function switchTo(desktop: Desktop, choice: Choice): Promise<void> {
  const { connection, session, settings, field, drafts } = desktop
  await desktop.sharing.requireConsent({
    question: 'Mudar o banco de dados deste computador?',
    consequence: 'Os outros computadores só consultam e salvam enquanto este usa o próprio banco de dados.',
    button: 'Mudar mesmo assim',
  })
  if (connection.state.mode === 'local')
    await noteLocalRecords(settings, session.visitorApi, connection.embeddedId)
  if (session.current) await session.signOut()
  if (choice.mode === 'field') await field.folder.update({ inUse: true })
  else {
    await drafts.flush()
    if (connection.state.mode === 'field')
      await field.folder.update({ inUse: false, unsent: await field.unsent() })
    settings.set('connection', choice)
  }
  await connection.open(choice)
}
