// The shapes of the package's values. Data has the keys of the program's JSON, which docs/streams.md describes.

/** @typedef {string | ArrayBuffer | ArrayBufferView} Chunk Text, or its bytes in UTF-8. */
/** @typedef {number | bigint | string} SessionId A whole number of up to 64 bits. */
/** @typedef {{dispose(): void}} Subscription Removes its listener. */

/**
 * @typedef {object} TerminalOptions
 * @property {number} [columns] From 1 to 1000; 120 by default.
 * @property {number} [rows] From 1 to 1000; 40 by default.
 * @property {number} [scrollback] In rows, up to a million; 10,000 by default.
 * @property {number} [maxString] The most bytes of one OSC or DCS string; 8 MiB by default.
 * @property {boolean} [recovery] Whether to repair blocks after a lost hook; true by default.
 * @property {SessionId[]} [sessions] Accept shell hooks only from these. By default, from any.
 */

/**
 * @typedef {object} DecoderOptions
 * @property {boolean} [all] Also give text and every sequence, and not only the messages.
 * @property {SessionId[]} [sessions] Accept shell hooks only from these. By default, from any.
 */

/**
 * @typedef {object} Block One prompt, and the command that was run from it.
 * @property {string} id
 * @property {'command' | 'in_band' | 'bootstrap'} kind
 * @property {string | null} command
 * @property {string} output
 * @property {number | null} exit_code
 * @property {boolean} finished
 * @property {string | null} pwd
 * @property {string} background What was printed before the command, while none was running.
 * @property {boolean} truncated The start of the output had left the scrollback.
 */

/**
 * @typedef {object} Agent
 * @property {'idle' | 'working' | 'blocked' | 'done' | 'failed'} status
 * @property {string | null} agent
 * @property {string | null} session_id
 * @property {string | null} cwd
 * @property {string | null} project
 * @property {string | null} plugin_version
 * @property {string | null} query
 * @property {string | null} response
 * @property {string | null} message Why it is blocked, or how it failed.
 * @property {string | null} error_type
 * @property {string | null} summary
 * @property {string | null} tool_name
 * @property {string | null} tool_preview
 */

/**
 * @typedef {object} StatusReport A report of OSC 7501.
 * @property {'idle' | 'working' | 'blocked' | 'done' | 'error' | 'clear'} state
 * @property {string | null} id Null for the root record.
 * @property {'permission' | 'question' | 'auth' | null} kind
 * @property {number | null} progress
 * @property {string | null} app
 * @property {string | null} title
 * @property {string | null} msg
 */

/** @typedef {StatusReport & {state: Exclude<StatusReport['state'], 'clear'>}} StatusRecord */
/** @typedef {{state: 'removed' | 'normal' | 'error' | 'indeterminate' | 'paused', percent: number | null}} Progress */
/** @typedef {{title: string | null, body: string}} Notification */
/** @typedef {{offset: number, length: number}} ByteRange A part of the stream, in bytes. */
/** @typedef {'AwaitingPrecmd' | 'AtPrompt' | 'Submitted' | 'Executing' | 'Unknown' | 'Terminated'} Phase */

/**
 * @typedef {object} Diagnostic
 * @property {string} rule
 * @property {'note' | 'warning' | 'error'} severity
 * @property {string} message
 * @property {string} [detail]
 * @property {string} fix
 */
/** @typedef {Diagnostic & ByteRange} Finding */
/**
 * @typedef {ByteRange & {input: string, from: Phase, to: Phase, action: string, reason: string | null,
 *     suppressed_repeats: number}} Recovery
 */

/**
 * @typedef {object} State
 * @property {number} schema
 * @property {string[]} screen
 * @property {{row: number, column: number, visible: boolean}} cursor
 * @property {string | null} title
 * @property {Phase} phase
 * @property {Block[]} blocks The finished ones, then the active one.
 * @property {Agent | null} agent
 * @property {StatusRecord | null} program_status The root record.
 * @property {StatusRecord[]} status_records
 * @property {Progress | null} progress
 * @property {Notification[]} notifications
 * @property {Recovery[]} recoveries
 * @property {Finding[]} findings
 * @property {{recoveries: number, findings: number}} omitted
 */

/**
 * @typedef {object} TerminalEvents
 * @property {Agent | null} agent The agent's state has changed. Null once its command has ended.
 * @property {Notification} notification
 * @property {StatusRecord[]} status_records The records of OSC 7501 have changed.
 * @property {Progress | null} progress
 * @property {Block} block_started
 * @property {Block} block_finished
 * @property {Finding} finding
 * @property {string | null} title
 * @property {Uint8Array} input Bytes to write to the pty: answers to queries, and what you have sent.
 */

/** @typedef {number | string | null} Color A number in the palette, "#rrggbb", or null for the default. */
/**
 * @typedef {object} Cell
 * @property {string} text A character with its combining marks, or an emoji sequence. A blank is a space.
 * @property {0 | 1 | 2} width The right half of a wide character has the width 0, and no text.
 * @property {string | null} link The target of its OSC 8 link, which any program may have chosen.
 * @property {Color} foreground
 * @property {Color} background
 * @property {'none' | 'single' | 'double' | 'curly' | 'dotted' | 'dashed'} underline
 * @property {boolean} bold
 * @property {boolean} faint
 * @property {boolean} italic
 * @property {boolean} blink
 * @property {boolean} inverse
 * @property {boolean} invisible
 * @property {boolean} struck
 * @property {boolean} overline
 */
/** @typedef {{foreground: string, background: string, cursor: string, numbered: string[]}} Palette As "#rrggbb". */
/**
 * @typedef {object} Modes
 * @property {boolean} alternate_screen
 * @property {boolean} bracketed_paste
 * @property {boolean} synchronized_output The program is in the middle of a frame.
 * @property {'off' | 'presses' | 'clicks' | 'drags' | 'motion'} mouse_tracking
 */
/**
 * @typedef {object} MouseInput
 * @property {number} row From 0, as is the column.
 * @property {number} column
 * @property {'press' | 'release' | 'move'} [action] A press by default. One step of a wheel is a press.
 * @property {'none' | 'left' | 'middle' | 'right' | 'wheel_up' | 'wheel_down' | 'wheel_left' | 'wheel_right' | 'back' |
 *     'forward'} [button] By default the left one, and none for a move.
 * @property {boolean} [shift]
 * @property {boolean} [alt]
 * @property {boolean} [ctrl]
 */

/**
 * @typedef {object} AgentEventFields
 * @property {string} agent
 * @property {string} event Such as "prompt_submit", "permission_request" or "stop".
 * @property {string} [session_id]
 * @property {string} [cwd] Its last component is sent as `project`.
 * @property {string} [plugin_version]
 * @property {string} [query]
 * @property {string} [response]
 * @property {string} [error_type]
 * @property {string} [summary]
 * @property {string} [tool_name]
 * @property {unknown} [tool_input]
 * @property {string} [transcript_path]
 */
/**
 * @typedef {object} Mark
 * @property {'prompt_start' | 'side_prompt_start' | 'input_start' | 'output_start' | 'command_end' | 'command_line' |
 *     'directory'} kind
 * @property {133 | 633} osc
 * @property {string | null} text
 * @property {number | null} exit_code
 */
/** @typedef {{command_id: string, output: string, exit_code: number}} InBandOutput */
/**
 * @typedef {{prefix: string, parameters: (number | number[])[], intermediates: string, final: string}}
 *     SequenceHeader
 */

/**
 * @typedef {ByteRange & (
 *     {type: 'agent_event', payload: Record<string, unknown>} |
 *     {type: 'notification'} & Notification |
 *     {type: 'program_status'} & StatusReport |
 *     {type: 'status_query'} |
 *     {type: 'progress'} & Progress |
 *     {type: 'directory', host: string | null, path: string | null} |
 *     {type: 'shell_hook', hook: string, value: Record<string, string | number | boolean>} |
 *     {type: 'mark'} & Mark |
 *     {type: 'in_band_output'} & InBandOutput |
 *     {type: 'finding'} & Diagnostic |
 *     {type: 'text', text: string} |
 *     {type: 'control', byte: number} |
 *     {type: 'esc', intermediates: string, final: string} |
 *     {type: 'csi'} & SequenceHeader |
 *     {type: 'dcs', payload: string} & SequenceHeader |
 *     {type: 'osc', number: number | null, payload: string, terminator: 'bel' | 'st'} |
 *     {type: 'sos' | 'pm' | 'apc', payload: string} |
 *     {type: 'passthrough', multiplexer: 'tmux' | 'screen', payload: string})} Item
 */

export {};
