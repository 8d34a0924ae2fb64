import { EXAMPLE_ACCOUNT, EXAMPLE_PARTNER_EMAIL } from '../../../domain/example.ts'
import { today } from '../../../domain/parse/date.ts'
import { hashPassword } from '../../people/users/password-hash.ts'
import type { Context } from '../../platform/context.ts'
import { reserveBatch } from '../../specimens/preprinted/batches.ts'
import { insertEntity } from '../../store/changes/apply.ts'
import { writeAs, type Writer } from '../../store/changes/writer.ts'
import { insertUser, toUser } from '../../people/users/users.ts'
import { attachExamples } from './attachments.ts'
import { seedDuties } from './duties.ts'
import { seedFieldTrip } from './field-trip.ts'
import { type ExampleHost, generateExample } from './generate.ts'
import { seedKit } from './kit.ts'
import { seedResultReports } from './result-reports.ts'
import { seedPools } from './pools.ts'
import { seedRuns } from './runs.ts'
import { seedPackages } from './packages.ts'
import { seedShipments } from './shipments.ts'
import { plantSlips } from './slips.ts'
import { seedStorage } from './storage.ts'
import { EXAMPLE_INSTITUTION, LABORATORIES, PARTNER_INSTITUTION } from './studies.ts'
import { seedTubeLife } from './tube-life.ts'

const PARTNER_ACCOUNT = {
  email: EXAMPLE_PARTNER_EMAIL,
  name: 'Equipe parceira (exemplo)',
  institution: PARTNER_INSTITUTION,
}

async function deposit(writer: Writer, example: ExampleHost): Promise<void> {
  const host = await insertEntity(writer, 'host', example.values)
  for (const { values, tubes } of example.samples) {
    const { id: sample_id } = await insertEntity(writer, 'sample', { ...values, host_id: host.id })
    for (const tube of tubes) {
      const aliquot = await insertEntity(writer, 'aliquot', { ...tube.values, sample_id })
      if (tube.diagnosis)
        await insertEntity(writer, 'diagnosis', { ...tube.diagnosis, sample_id, aliquot_id: aliquot.id })
    }
  }
}

/** Fills an empty database with fictitious data. It is one transaction: an interrupted first run leaves nothing behind. */
export async function seedExample(ctx: Context): Promise<void> {
  const { password, ...account } = EXAMPLE_ACCOUNT
  const hash = await hashPassword(password)
  await writeAs(ctx, { userId: null, workstation: 'Dados de exemplo' }, async (system) => {
    const owners = {
      own: await insertUser(
        system.db,
        { ...account, institution: EXAMPLE_INSTITUTION, is_staff: true, is_researcher: true },
        hash,
      ),
      partner: await insertUser(system.db, PARTNER_ACCOUNT, hash),
    }
    const writer = { ...system, userId: owners.own.id }
    await insertEntity(writer, 'institution', {
      institution_code: EXAMPLE_INSTITUTION,
      name: 'Instituto Fictício de Vigilância da Fauna',
    })
    await insertEntity(writer, 'institution', {
      institution_code: PARTNER_INSTITUTION,
      name: 'Universidade Fictícia Parceira',
    })
    const kit = await seedKit(writer, owners.own.id)
    for (const laboratory of LABORATORIES) await insertEntity(writer, 'laboratory', laboratory)
    const hosts = generateExample(today())
    const corrections = plantSlips(hosts)
    for (const host of hosts) await deposit({ ...writer, userId: owners[host.owner].id }, host)
    await reserveBatch(writer, kit, 20)
    await attachExamples(writer, ctx.db.location)
    for (const correct of corrections) await correct(writer)
    const owner = { ...toUser(owners.own), sessionId: 0, ownerIds: [owners.own.id] }
    await seedFieldTrip(writer, owner)
    await seedDuties(writer, owner, ctx.db.location)
    await seedResultReports(writer, owner)
    await seedRuns(writer, owner, ctx.db.location)
    await seedTubeLife(writer, owner)
    await seedStorage(writer, owner)
    await seedShipments({ ...writer, changeSet: { kind: 'tubes' } }, owners.own, owners.partner)
    await seedPools({ ...writer, changeSet: { kind: 'edit' } }, owner)
    await seedPackages({ ...writer, changeSet: { kind: 'tubes' } }, owner)
  })
}
