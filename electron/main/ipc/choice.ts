import type { SavedConnection } from '../../../preload/channels/app.ts'
import { AppError, generalError } from '../../domain/app-error.ts'
import { noteLocalRecords } from '../connection/local-records.ts'
import type { Desktop } from '../desktop.ts'

export function refuseIfManaged(managed: boolean): void {
  if (managed) throw new AppError('MANAGED', 'Esta configuração foi definida pela equipe de TI.')
}

export function requireFreeChoice({ state }: Desktop): void {
  refuseIfManaged(state.managed.server)
  if (state.session.locked && state.connection.status !== 'failed') throw generalError('LOCKED')
}

/** The one way from one database to another. */
export async function switchTo(desktop: Desktop, choice: SavedConnection): Promise<void> {
  const { connection, session, settings } = desktop
  await desktop.sharing.requireConsent({
    question: 'Mudar o banco de dados deste computador?',
    consequence: 'Os outros computadores só consultam e salvam enquanto este usa o próprio banco de dados.',
    button: 'Mudar mesmo assim',
  })
  if (connection.state.mode === 'local')
    await noteLocalRecords(settings, session.visitorApi, connection.embeddedId)
  if (session.current) await session.signOut()
  settings.set('connection', choice)
  await connection.open(choice)
}
