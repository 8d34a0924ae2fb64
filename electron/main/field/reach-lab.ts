import type { LabChoice } from '../../../preload/channels/app.ts'
import { AppError } from '../../domain/app-error.ts'
import { troubleMessage } from '../../domain/session/server-trouble.ts'
import { LabLink } from '../connection/lab-link.ts'
import { type Route, routeTo } from '../connection/network.ts'

/**
 * Reaches the lab as a workstation does, for one piece of work: a link that was kept would search the network every few
 * seconds for two weeks. `work` also gets the lab at the address where it was found.
 */
export async function withLab<T>(
  lab: LabChoice,
  work: (route: Route, found: LabChoice) => Promise<T>,
): Promise<T> {
  if (lab.mode === 'remote') return work(routeTo(lab.url), lab)
  const link = new LabLink(lab, () => undefined)
  try {
    await link.check()
    const { trouble } = link
    if (!trouble) return await work(link.route, link.lab)
    // These two do not pass by themselves, as being far away does.
    const lasting = trouble.kind === 'other-key' || trouble.kind === 'version'
    throw new AppError(lasting ? 'LAB_TROUBLE' : 'SERVER_UNREACHABLE', troubleMessage(trouble))
  } finally {
    link.stop()
  }
}
