import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { type Migration, type MigrationTx, runScript } from './migration.ts'

const TABLES = `
create table change_sets (
  id $id, uuid $key not null unique, site text not null, user_id integer references users (id), workstation text,
  at text not null, kind text not null, reason text, import_id integer, undoes_id integer
);
create index change_sets_import on change_sets (import_id) where import_id is not null;
alter table history add column change_set_id integer;
create index history_change_set on history (change_set_id) where change_set_id is not null;
create table tombstones (
  uuid $key primary key, entity text not null, entity_id integer not null, host_id integer, sample_id integer,
  change_set_id integer, removed_at text not null, content text not null
);
create index tombstones_change_set on tombstones (change_set_id);
create index tombstones_sample on tombstones (sample_id) where sample_id is not null;

alter table hosts add column site text not null default '';
alter table samples add column site text not null default '';
alter table aliquots add column site text not null default '';
alter table aliquots add column tube_id $key;
update aliquots set tube_id = coalesce((select material_sample_id from samples where id = sample_id), '')
  || '-A' || material_entity;
drop index aliquots_number;
create unique index aliquots_number on aliquots (sample_id, material_entity, site);

alter table boxes rename to old_boxes;
create table boxes (
  id $id, uuid $key not null unique, box_key $key not null unique, freezer text not null, rack text,
  box text not null, row_count integer not null, column_count integer not null,
  version integer not null default 1, created_at $key not null, modified $key not null,
  created_by_id integer references users (id), import_id integer
);
`

const CODES = 'create table codes (code $key primary key, entity text not null, uuid $key)'

const PRINTED_CODES = `
insert into codes select catalog_number, 'host', uuid from hosts where catalog_number is not null;
insert into codes select material_sample_id, 'sample', uuid from samples where material_sample_id is not null
  on conflict do nothing;
insert into codes select tube_id, 'aliquot', uuid from aliquots where tube_id is not null on conflict do nothing;
`

async function copyBoxes(tx: MigrationTx): Promise<void> {
  const now = new Date().toISOString()
  for (const box of await tx.db.selectFrom('old_boxes').selectAll().execute())
    await tx.db
      .insertInto('boxes')
      .values({ ...box, uuid: randomUUID(), created_at: now, modified: now })
      .execute()
  await sql`drop table old_boxes`.execute(tx.db)
}

/** Each past import becomes a change set, so that it is undone like a new one. */
async function adoptImports({ db }: MigrationTx): Promise<void> {
  for (const past of await db.selectFrom('imports').selectAll().orderBy('id').execute()) {
    const { id: import_id, user_id, workstation, at } = past
    await db
      .insertInto('change_sets')
      .values({ uuid: randomUUID(), site: '', kind: 'import', import_id, user_id, workstation, at })
      .execute()
  }
}

interface PastEvent {
  entity: string
  entity_id: number
  host_id: number | null
  sample_id: number | null
  action: string
  at: string
  before: string
  sample_code: string | null
}

/**
 * The history alone remembers the tubes and tests deleted by hand, and the numbers that tubes had before. Their labels
 * may still be about, so their codes are taken too. Newest first: a code that was given twice names its last tube.
 */
async function adoptPastRows(tx: MigrationTx): Promise<void> {
  const { rows: events } = await sql<PastEvent>`
    select h.entity, h.entity_id, h.host_id, h.sample_id, h.action, h.at, h.before, s.material_sample_id as sample_code
    from history h left join samples s on s.id = h.sample_id
    where h.entity in ('aliquot', 'diagnosis') and (h.action = 'delete' or h.before like '%"material_entity":%')
    order by h.id desc`.execute(tx.db)
  const removedTubes = new Map<number, string>()
  for (const { action, at, before, sample_code, ...row } of events) {
    const values = JSON.parse(before) as { uuid?: string; material_entity?: number }
    const code = row.entity === 'aliquot' && sample_code ? `${sample_code}-A${values.material_entity}` : null
    if (action === 'delete' && values.uuid) {
      if (code) removedTubes.set(row.entity_id, values.uuid)
      const content = JSON.stringify({ ...values, sample_id: row.sample_id, ...(code && { tube_id: code }) })
      // An export may have brought the row back since.
      const table = row.entity === 'aliquot' ? 'aliquots' : 'diagnoses'
      if (!(await tx.db.selectFrom(table).select('id').where('uuid', '=', values.uuid).executeTakeFirst()))
        await tx.db
          .insertInto('tombstones')
          .values({ ...row, uuid: values.uuid, removed_at: at, content })
          .onConflict((conflict) => conflict.doNothing())
          .execute()
    }
    if (!code) continue
    const tube = await tx.db
      .selectFrom('aliquots')
      .select('uuid')
      .where('id', '=', row.entity_id)
      .executeTakeFirst()
    await tx.db
      .insertInto('codes')
      .values({ code, entity: 'aliquot', uuid: tube?.uuid ?? removedTubes.get(row.entity_id) ?? null })
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
}

export const changeSetTables: Migration = {
  async main(tx) {
    await runScript(
      tx,
      `${CODES}${tx.dialect === 'sqlite' ? ' without rowid' : ''};${TABLES}${PRINTED_CODES}`,
    )
    await copyBoxes(tx)
    await adoptImports(tx)
    await adoptPastRows(tx)
  },
}
