openapi: 3.0.3
info:
  title: Starwright
  version: "1"
  description: >-
    The dictionaries, dimensions, models and runs of one project. Every request needs the token that `starwright serve`
    prints. A body may have up to 10 MB. Dates and times are text in the project's timezone, and numbers keep every digit.
servers:
  - url: /
security:
  - token: []
paths:
  /api/dictionaries:
    get:
      operationId: listDictionaries
      summary: The stored dictionaries. They answer from the last committed state while a run is under way.
      responses:
        "200":
          description: Each one.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [name, columns, entries]
                  properties:
                    name: { type: string }
                    columns: { $ref: "#/components/schemas/Names" }
                    entries: { type: integer }
        default: { $ref: "#/components/responses/Error" }
  /api/dictionaries/{name}:
    get:
      operationId: getDictionary
      summary: A dictionary's master rows, in the order of their codes.
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { $ref: "#/components/responses/Page" }
        default: { $ref: "#/components/responses/Error" }
  /api/dictionaries/{name}/translations:
    get:
      operationId: getTranslations
      summary: The code, value, system and is_active of each row of a dictionary's translation.
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { $ref: "#/components/responses/Page" }
        default: { $ref: "#/components/responses/Error" }
  /api/dictionaries/{name}/translate:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      operationId: translate
      summary: The master row for a value, matched as a run matches it. A value without one gives 404.
      parameters:
        - { name: value, in: query, required: true, schema: { type: string } }
        - { name: system, in: query, description: The source system., schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Row" }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: translateBatch
      summary: The master rows for many values.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [values]
              additionalProperties: false
              properties:
                values: { type: array, maxItems: 100000, items: { type: string } }
                system: { type: string }
      responses:
        "200":
          description: One item for each value, in their order.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [value, entry]
                  properties:
                    value: { type: string }
                    entry: { type: object, nullable: true, additionalProperties: true, description: Null if nothing matches. }
        default: { $ref: "#/components/responses/Error" }
  /api/dimensions:
    get:
      operationId: listDimensions
      summary: The stored dimensions.
      responses:
        "200":
          description: Each one, with the columns of its business key.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [name, key]
                  properties:
                    name: { type: string }
                    key: { $ref: "#/components/schemas/Names" }
        default: { $ref: "#/components/responses/Error" }
  /api/dimensions/{name}/members:
    get:
      operationId: listMembers
      summary: The version of each member that held at a time, in the order of their keys.
      parameters:
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/as_of"
        - name: key
          in: query
          description: Asks for one member. Repeat it for each column of the key.
          schema: { $ref: "#/components/schemas/Names" }
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { $ref: "#/components/responses/Page" }
        default: { $ref: "#/components/responses/Error" }
  /api/dimensions/{name}/members/{key}:
    get:
      operationId: getMember
      summary: The version of one member that held at a time, for a key of one column.
      parameters:
        - $ref: "#/components/parameters/name"
        - { name: key, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/as_of"
      responses:
        "200": { $ref: "#/components/responses/Row" }
        default: { $ref: "#/components/responses/Error" }
  /api/models:
    get:
      operationId: listModels
      summary: The facts and models that can be asked.
      responses:
        "200":
          description: Their names.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Names" }
        default: { $ref: "#/components/responses/Error" }
  /api/models/{name}:
    get:
      operationId: getModel
      summary: The names that a query may use.
      parameters:
        - $ref: "#/components/parameters/name"
      responses:
        "200":
          description: Its attributes and measures, without the hidden ones.
          content:
            application/json:
              schema:
                type: object
                required: [name, attributes, measures]
                properties:
                  name: { type: string }
                  attributes: { $ref: "#/components/schemas/Names" }
                  measures: { $ref: "#/components/schemas/Names" }
        default: { $ref: "#/components/responses/Error" }
  /api/models/{name}/query:
    post:
      operationId: queryModel
      summary: Answers as `starwright query` does, within 10 s. Conditions can read only the stored and audit tables.
      parameters:
        - $ref: "#/components/parameters/name"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                by: { $ref: "#/components/schemas/Names" }
                measures: { $ref: "#/components/schemas/Names" }
                where: { $ref: "#/components/schemas/Names" }
                having: { $ref: "#/components/schemas/Names" }
                order: { $ref: "#/components/schemas/Names" }
                limit: { type: integer, minimum: 0, maximum: 10000, default: 10000 }
      responses:
        "200":
          description: The attributes and then the measures.
          content:
            application/json:
              schema:
                type: object
                required: [columns, rows, truncated]
                properties:
                  columns:
                    type: array
                    items:
                      type: object
                      properties:
                        name: { type: string }
                        type: { type: string }
                  rows: { type: array, items: { type: array, items: {} } }
                  truncated: { type: boolean, description: Whether the limit has left rows out. }
        default: { $ref: "#/components/responses/Error" }
  /api/status:
    get:
      operationId: getStatus
      summary: Whether a run is under way, here or in another process.
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema:
                type: object
                required: [busy, activity]
                properties:
                  busy: { type: boolean }
                  activity: { type: object, nullable: true, description: "The Activity that is running here, if any." }
        default: { $ref: "#/components/responses/Error" }
  /api/runs:
    get:
      operationId: listRuns
      summary: The rows of audit.runs, the newest first.
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": { $ref: "#/components/responses/Page" }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: startRun
      summary: Starts an activity, whose address is in the Location header. Beside another one it gives 409.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                action: { type: string, enum: [run, plan, deploy, undo, job], description: "Default: job if one is named, else run." }
                job: { type: string }
                objects: { $ref: "#/components/schemas/Names" }
                as_of: { type: string }
                prune: { type: boolean }
                rebuild: { $ref: "#/components/schemas/Names" }
                allow_deletes: { type: boolean }
      responses:
        "202": { $ref: "#/components/responses/Activity" }
        default: { $ref: "#/components/responses/Error" }
  /api/runs/{run}:
    get:
      operationId: getRun
      summary: A row of audit.runs, with its rows of audit.run_objects under `objects`.
      parameters:
        - { name: run, in: path, required: true, schema: { type: integer } }
      responses:
        "200": { $ref: "#/components/responses/Row" }
        default: { $ref: "#/components/responses/Error" }
  /api/activities/{id}:
    get:
      operationId: getActivity
      summary: The progress or outcome of one of the last 100 activities.
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": { $ref: "#/components/responses/Activity" }
        default: { $ref: "#/components/responses/Error" }
  /api/activities/{id}/cancel:
    post:
      operationId: cancelActivity
      summary: Stops an activity soon, unless it finishes first. What it has not committed is rolled back.
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "202": { $ref: "#/components/responses/Activity" }
        default: { $ref: "#/components/responses/Error" }
  /api/openapi.json:
    get:
      operationId: getDescription
      summary: This description.
      responses:
        "200":
          description: An OpenAPI document.
          content:
            application/json:
              schema: { type: object }
        default: { $ref: "#/components/responses/Error" }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    name: { name: name, in: path, required: true, schema: { type: string } }
    id: { name: id, in: path, required: true, schema: { type: integer } }
    offset: { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 1000 } }
    as_of:
      name: as_of
      in: query
      description: A date or an ISO time, in the project's timezone unless it has an offset. Without it, the current versions.
      schema: { type: string }
  responses:
    Row:
      description: One row.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Row" }
    Page:
      description: Part of a list.
      content:
        application/json:
          schema:
            type: object
            required: [total, offset, items]
            properties:
              total: { type: integer }
              offset: { type: integer }
              items: { type: array, items: { $ref: "#/components/schemas/Row" } }
    Activity:
      description: The activity as it stands.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Activity" }
    Error:
      description: >-
        400 the request is wrong; 401 the token is; 403 Host or Origin is; 404 there is no such thing; 405 the method is
        wrong; 409 the model is wrong, or another activity is running; 413 and 414 the request is too large; 422 the query
        failed on the data or ran out of time; 500 the machine failed; 503 a run has the warehouse, so try again.
      content:
        application/json:
          schema:
            type: object
            required: [status, error]
            properties:
              status: { type: integer }
              error: { type: string }
              hint: { type: string }
              position: { type: string, description: A file and line. }
  schemas:
    Names: { type: array, items: { type: string } }
    Row: { type: object, additionalProperties: true, description: Values by the names of their columns. }
    Activity:
      type: object
      required: [id, title, state, step, messages, reports, failure]
      properties:
        id: { type: integer }
        title: { type: string }
        state: { type: string, enum: [running, succeeded, failed, cancelled] }
        step:
          type: object
          nullable: true
          properties:
            object: { type: string }
            action: { type: string }
            done: { type: integer }
            total: { type: integer }
        messages: { $ref: "#/components/schemas/Names" }
        reports:
          type: array
          items:
            type: object
            properties:
              run: { type: integer }
              as_of: { type: string }
              seconds: { type: number }
              objects: { type: array, items: { $ref: "#/components/schemas/Row" } }
              structures: { $ref: "#/components/schemas/Names" }
              warnings: { $ref: "#/components/schemas/Names" }
        failure: { type: object, nullable: true, description: An error as any other answer has it. }
