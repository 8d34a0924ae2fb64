import { randomInt, randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { type Migration, type MigrationTx, runScript } from './migration.ts'

const ACCOUNTS = `
create table users (
  id $id, uuid text not null unique, email text not null unique, name text not null, institution text,
  password_hash text not null, must_change_password integer not null default 0,
  is_staff integer not null default 0, is_researcher integer not null default 0,
  is_active integer not null default 1, sign_in_epoch integer not null default 0, created_at text not null
);
create table work_groups (id $id, name text not null, created_at text not null);
create table work_group_members (
  group_id integer not null references work_groups (id) on delete cascade,
  user_id integer not null references users (id),
  primary key (group_id, user_id)
);
create index work_group_members_user on work_group_members (user_id);
`

const TRACKING = `version integer not null default 1, created_at $key not null, modified $key not null,
  created_by_id integer references users (id), import_id integer`

const ENTITIES = `
create table institutions (
  id $id, name_key $key not null unique,
  uuid $key not null unique, institution_code text, name text, state_province text, municipality text,
  notes text, extras text,
  ${TRACKING}
);
create table hosts (
  id $id, owner_id integer not null references users (id), lab_key $key,
  is_draft integer not null default 0, draft_form text, deleted_at text,
  uuid $key not null unique, catalog_number $key unique, institution_code text, project text,
  other_catalog_numbers text, individual_mark text, scientific_name text, original_scientific_name text,
  vernacular_name text, classe text, "order" text, family text, genus text, identified_by text,
  identification_method text, sex text, life_stage text, measurement_value_weight $real,
  measurement_value_ct $real, measurement_value_ccab $real, measurement_value_ccau $real,
  measurement_value_ctar $real, measurement_value_crc $real, measurement_value_antd $real,
  measurement_value_wingspan $real, measurement_value_height $real, measurement_value_cb $real,
  measurement_value_ccau_coccix $real, measurement_value_ctar_coccix $real, state_province text,
  municipality text, place_name text, locality text, decimal_latitude $real, decimal_longitude $real,
  maximum_distance_above_surface_in_meters $real, maximum_depth_in_meters $real, event_date $key,
  in_situ text, ex_situ text, sampling_protocol text, sampling_effort text, sis_bio text, ceua text,
  vitality text, alopecia integer, apathy integer, diarreia integer, ectoparasitas integer, wound integer,
  "sinaisNeurologicos" integer, secrecoes integer, clinical_sign_body_score text, decomposition_state text,
  pathway text, euthanasia_protocol text, euthanasia_protocol_detail text, coletou_amostras integer,
  animal_state text, carcass_destination text, notes text, extras text,
  ${TRACKING}
);
create unique index hosts_lab_key on hosts (lab_key) where lab_key is not null;
create index hosts_owner on hosts (owner_id, is_draft);
create index hosts_mark on hosts (individual_mark) where individual_mark is not null;
create table samples (
  id $id, host_id integer not null references hosts (id),
  is_draft integer not null default 0, draft_form text, deleted_at text,
  uuid $key not null unique, material_sample_id $key unique, other_sample_id text, material_sample text,
  body_part text, event_date $key, recorded_by text, sampling_protocol text, transport text, sis_bio text,
  ceua text, mesmo_captura integer, arctos integer, tags text, depositado_colecao integer,
  colecao_instituicao text, colecao_voucher text, colecao_host_id text, colecao_local text,
  colecao_uf text, colecao_municipio text, colecao_latitude $real, colecao_longitude $real,
  colecao_tipo_material text, colecao_preservacao text, colecao_data $key, colecao_armazenamento text,
  colecao_status text, colecao_responsavel text, colecao_numero text, colecao_observacoes text, notes text,
  extras text,
  ${TRACKING}
);
create index samples_host on samples (host_id);
create index samples_alias on samples (other_sample_id) where other_sample_id is not null;
create table aliquots (
  id $id, sample_id integer not null references samples (id), box_key $key,
  uuid $key not null unique, material_entity integer, other_material_entity text,
  sample_size_value_volume $real, sample_size_unit_volume text, sample_size_value_weight $real,
  sample_size_unit_weight text, preparations text, storage_location text, pathway text, locality text,
  event_date $key, arctos integer, freezer text, rack text, box text, box_position text, tube_status text,
  sent_to text, sent_date $key, sent_amount text, return_due_date $key, returned_date $key, notes text,
  extras text,
  ${TRACKING}
);
create unique index aliquots_number on aliquots (sample_id, material_entity);
create unique index aliquots_position on aliquots (box_key, box_position) where box_key is not null;
create index aliquots_alias on aliquots (other_material_entity) where other_material_entity is not null;
create table diagnoses (
  id $id, sample_id integer not null references samples (id), aliquot_id integer references aliquots (id),
  supersedes_id integer references diagnoses (id) deferrable initially deferred,
  uuid $key not null unique, diagnostico_id $key unique, target_pathogen text,
  patogeno_scientific_name text, diagnostic_technique text, event_date $key, sample_attribute text,
  inconclusive_reason text, preliminary_diagnosis text, run text, ct $real, gene text, agent_found text,
  genbank_accession text, preparations text, institution_name_input text, storage_location text,
  state_province text, municipality text, decimal_latitude $real, decimal_longitude $real, arctos integer,
  notes text, extras text,
  ${TRACKING}
);
create index diagnoses_sample on diagnoses (sample_id);
create index diagnoses_aliquot on diagnoses (aliquot_id) where aliquot_id is not null;
create unique index diagnoses_supersedes on diagnoses (supersedes_id) where supersedes_id is not null;
create table pathogens (
  id $id, name_key $key not null unique, source text,
  uuid $key not null unique, scientific_name text, type text, vernacular_name text, notes text,
  extras text,
  ${TRACKING}
);
create table laboratories (
  id $id, name_key $key not null unique,
  uuid $key not null unique, laboratorio text, contato1 text, contato2 text, hospedeiro text, amostra text,
  patogeno text, state_province text, municipality text, notes text, extras text,
  ${TRACKING}
);
create table taxa (
  id $id, name_key $key not null unique, scientific_name text not null, vernacular_name text,
  classe text, "order" text, family text, genus text, source text
);
create table history (
  id $id, entity text not null, entity_id integer not null, host_id integer, sample_id integer,
  action text not null, user_id integer references users (id), workstation text, at text not null,
  import_id integer, before text, after text
);
create index history_entity on history (entity, entity_id);
create index history_host on history (host_id) where host_id is not null;
create index history_import on history (import_id) where import_id is not null;
`

const SUPPORT = `
create table settings (key text primary key, value text not null);
create table counters (name text primary key, value $bigint not null);
create table vocabulary_terms (
  id $id, vocabulary text not null, code text not null, label text not null, unique (vocabulary, code)
);
create table files (
  id text primary key, name text not null, content_type text not null, size integer not null,
  content $blob not null, created_at text not null
);
create table idempotency_keys (
  user_id integer not null, key text not null, route text not null, reply text not null, at $key not null,
  primary key (user_id, key, route)
);
create index idempotency_keys_at on idempotency_keys (at);
`

const LIVE = `
create table sessions (
  id $id, user_uuid text not null, epoch integer not null, refresh_hash text not null unique,
  expires_at $key not null
);
create table access_tokens (
  hash text primary key, session_id integer not null references sessions (id) on delete cascade,
  expires_at $key not null
);
create index access_tokens_session on access_tokens (session_id);
create table attempts (id $id, key text not null, expires_at $key not null);
create index attempts_key on attempts (key);
`

async function sealHistory({ db, dialect }: MigrationTx): Promise<void> {
  const statements =
    dialect === 'sqlite'
      ? ['update', 'delete'].map(
          (verb) => `create trigger history_no_${verb} before ${verb} on history
            begin select raise(abort, 'history cannot be changed'); end`,
        )
      : [
          `create function refuse_history_change() returns trigger language plpgsql
            as 'begin raise exception ''history cannot be changed''; end'`,
          `create trigger history_sealed before update or delete on history
            for each row execute function refuse_history_change()`,
        ]
  for (const statement of statements) await sql.raw(statement).execute(db)
}

/** Starts with a letter, and has nothing that is misread on a frosted label (0, O, 1, I, L). */
export function siteCode(): string {
  const letters = 'ABCDEFGHJKMNPQRSTUVWXYZ'
  const pick = (alphabet: string): string => alphabet.charAt(randomInt(alphabet.length))
  return pick(letters) + [1, 2, 3].map(() => pick(`${letters}23456789`)).join('')
}

export const core: Migration = {
  async main(tx) {
    await runScript(tx, ACCOUNTS + ENTITIES + SUPPORT)
    await sealHistory(tx)
    await tx.insertMany(
      'settings',
      ['key', 'value'],
      [
        ['database_id', JSON.stringify(randomUUID())],
        ['site_code', JSON.stringify(siteCode())],
      ],
    )
    await tx.insertMany('counters', ['name', 'value'], [['catalog_serial', 0]])
  },
  live: (tx) => runScript(tx, LIVE),
}
