<abi-corpus version='2.1'>
  <elf-function-symbols>
    <elf-symbol name='ttywire_action_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_apply_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_apply_notification' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_detect_command' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_agent_status_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_coordinator_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_coordinator_forget_phase' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_coordinator_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_coordinator_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_coordinator_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_coordinator_plan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_dcs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_end_capture' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_feed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_osc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_register_session' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_decoder_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_agent_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_directory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_in_band_output' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_mark' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_osc777' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_osc9' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_osc99' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_passthrough' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_program_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_progress' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_shell_hook' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_status_query' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_encode_status_reply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_gate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_gate_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_ignore_reason_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_parser_feed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_parser_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_parser_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_parser_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_phase_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_program_state_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_app_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_apply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_drop_active' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_records_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_result_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_string_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_cell' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_clear' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_feed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_history' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_palette' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_register_session' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_resize' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_screen' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_screen_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_send_focus' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_send_key' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_send_mouse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_send_paste' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_set_time' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_start_command' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_take_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_terminate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_text_from' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_tracker' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_terminal_visible_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_active_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_agent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_finished_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_notification' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_progress' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_record' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_reset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_set_time' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_start_command' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_summary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_tracker_terminate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ttywire_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='api.cpp' language='LANG_C_plus_plus_14'>
    <type-decl name='bool' size-in-bits='8' id='type-id-1'/>
    <type-decl name='char' size-in-bits='8' id='type-id-2'/>
    <type-decl name='int' size-in-bits='32' id='type-id-3'/>
    <type-decl name='long int' size-in-bits='64' id='type-id-4'/>
    <class-decl name='ttywire_agent_event' size-in-bits='1728' is-struct='yes' visibility='default' id='type-id-5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='event' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='session_id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cwd' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='project' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='plugin_version' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='query' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='response' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='error_type' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='summary' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='tool_name' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='tool_input' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='transcript_path' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_agent_event_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='spelling' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='verbatim' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_bytes' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='preview' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_agent_state' size-in-bits='1664' is-struct='yes' visibility='default' id='type-id-10'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='is_open' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='is_fallback' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='status' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='agent' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='session_id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='cwd' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='project' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='plugin_version' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='query' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='response' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='message' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='error_type' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='summary' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='tool_name' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='tool_preview' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_block' size-in-bits='2240' is-struct='yes' visibility='default' id='type-id-11'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='finished' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='is_truncated' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='has_exit_code' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='120'>
        <var-decl name='has_session_id' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='exit_code' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='session_id' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pwd' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='background' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='header' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='command' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='output' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='has_prompt' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1032'>
        <var-decl name='has_ps1_is_encoded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='ps1_is_encoded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1048'>
        <var-decl name='has_honor_ps1' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='honor_ps1' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1064'>
        <var-decl name='is_after_in_band_command' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='prompt_pwd' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='ps1' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='rprompt' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='git_head' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='git_branch' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='virtual_env' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='conda_env' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='node_version' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='kube_config' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_block_callbacks' size-in-bits='512' is-struct='yes' visibility='default' id='type-id-14'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='type-id-15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='on_prompt' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='on_command_started' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='on_block_completed' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_after_block_completed' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='on_recovery' type-id='type-id-17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='on_reset' type-id='type-id-18' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_cell' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-19'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='link' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='width' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flags' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='underline' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='foreground' type-id='type-id-20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='background' type-id='type-id-20' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_color' size-in-bits='96' is-struct='yes' visibility='default' id='type-id-21'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='number' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rgb' type-id='type-id-9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_coordinator_options' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-22'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='no_recovery' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_cursor_row' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-23'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='written' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='has_wrapped_text_end' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='wrapped_text_end' type-id='type-id-9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_decoder_options' size-in-bits='960' is-struct='yes' visibility='default' id='type-id-24'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='type-id-15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='on_bytes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='on_agent_event' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='on_notification' type-id='type-id-27' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_program_status' type-id='type-id-28' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='on_status_query' type-id='type-id-29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='on_progress' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='on_directory' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='on_shell_hook' type-id='type-id-32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='on_mark' type-id='type-id-33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='on_in_band_output' type-id='type-id-34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='on_diagnostic' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='max_string' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='require_registered_sessions' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_diagnostic' size-in-bits='768' is-struct='yes' visibility='default' id='type-id-36'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='severity' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rule' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cause' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='fix' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='message' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='detail' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_directory' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-37'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='host' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='path' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_evidence' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-38'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='now_ms' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='disposition' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='preexec' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='block_state' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='exit_code_differs' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='started' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='got_precmd' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='280'>
        <var-decl name='in_band' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='bootstrapping' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='296'>
        <var-decl name='alternate_screen' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_excerpt' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-40'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_truncated' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_field' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_grid' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-42'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='type-id-15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='read' type-id='type-id-43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='move_anchor_to_cursor' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='state' type-id='type-id-44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='width' type-id='type-id-45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='cursor_row' type-id='type-id-46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='on_boundary' type-id='type-id-47' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reset_modes' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='clear' type-id='type-id-18' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_grid_state' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='columns' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='cursor_column' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='alternate_screen' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_in_band_output' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='exit_code' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='command_id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_mark' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-50'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='family' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='has_exit_code' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='exit_code' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_mouse_event' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='action' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='button' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='row' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='column' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='modifiers' type-id='type-id-9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_notification' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-52'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='title' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='body' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_palette' size-in-bits='8384' is-struct='yes' visibility='default' id='type-id-53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='foreground' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='background' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cursor' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='numbered' type-id='type-id-54' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_parser_options' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-55'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='type-id-15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='on_token' type-id='type-id-56' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_string' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_program_status' size-in-bits='704' is-struct='yes' visibility='default' id='type-id-57'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='state' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='has_kind' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='has_progress' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='progress' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='app' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='title' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='message' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_progress' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-58'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='state' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='has_percent' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='percent' type-id='type-id-9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_range' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-59'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='begin' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='end' type-id='type-id-13' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_recovery' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-60'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='from' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='to' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='action' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reason' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='suppressed_repeats' type-id='type-id-13' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_screen_state' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-61'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='columns' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rows' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cursor_row' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='cursor_column' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='scrolled_rows' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='title' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='mouse_tracking' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='mouse_encoding' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='modify_other_keys' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='cursor_visible' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='488'>
        <var-decl name='alternate_screen' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='496'>
        <var-decl name='bracketed_paste' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='504'>
        <var-decl name='application_cursor_keys' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='application_keypad' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='520'>
        <var-decl name='synchronized_output' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='528'>
        <var-decl name='newline_mode' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='536'>
        <var-decl name='backarrow_sends_bs' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='focus_reports' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='552'>
        <var-decl name='alternate_scroll' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_shell_hook' size-in-bits='2560' is-struct='yes' visibility='default' id='type-id-62'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='has_session_id' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='session_id' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='shell' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='hostname' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='wsl_name' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='is_subshell' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='command' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='exit_code' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='next_block_id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='pwd' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='ps1' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='rprompt' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='git_head' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='git_branch' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='virtual_env' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='conda_env' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='node_version' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='kube_config' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='has_ps1_is_encoded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2248'>
        <var-decl name='ps1_is_encoded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2256'>
        <var-decl name='has_honor_ps1' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2264'>
        <var-decl name='honor_ps1' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2272'>
        <var-decl name='is_after_in_band_command' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='name' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='fields' type-id='type-id-63' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='field_count' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_step' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-64'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='from' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='to' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='action' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reason' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_recorded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='has_record' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='suppressed_repeats' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='diagnostic' type-id='type-id-65' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_string' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-66'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='type-id-67' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='length' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_summary' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-68'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='phase' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='finished_blocks' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='records' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='notifications' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_terminal_options' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-69'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='messages' type-id='type-id-70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='blocks' type-id='type-id-71' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='columns' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='rows' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='scrollback_lines' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='no_scrollback' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='no_recovery' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='336'>
        <var-decl name='checksums' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_token' size-in-bits='896' is-struct='yes' visibility='default' id='type-id-72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='where' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='final' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='prefix' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='intermediates' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='parameters' type-id='type-id-74' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='parameter_count' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='sub_mask' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='has_number' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='lost_controls' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='number' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='terminator' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='multiplexer' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='drop_kind' type-id='type-id-9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='drop_reason' type-id='type-id-9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='ttywire_tracker_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-75'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='grid' type-id='type-id-76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='messages' type-id='type-id-70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='blocks' type-id='type-id-71' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='no_recovery' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='type-id-3' id='type-id-77'/>
    <typedef-decl name='__int64_t' type-id='type-id-4' id='type-id-78'/>
    <typedef-decl name='__uint16_t' type-id='type-id-79' id='type-id-80'/>
    <typedef-decl name='__uint32_t' type-id='type-id-81' id='type-id-82'/>
    <typedef-decl name='__uint64_t' type-id='type-id-83' id='type-id-84'/>
    <typedef-decl name='int32_t' type-id='type-id-77' id='type-id-12'/>
    <typedef-decl name='int64_t' type-id='type-id-78' id='type-id-39'/>
    <typedef-decl name='size_t' type-id='type-id-83' id='type-id-6'/>
    <typedef-decl name='ttywire_agent' type-id='type-id-85' id='type-id-86'/>
    <typedef-decl name='ttywire_agent_event' type-id='type-id-5' id='type-id-87'/>
    <typedef-decl name='ttywire_agent_event_options' type-id='type-id-8' id='type-id-88'/>
    <typedef-decl name='ttywire_agent_state' type-id='type-id-10' id='type-id-89'/>
    <typedef-decl name='ttywire_block' type-id='type-id-11' id='type-id-90'/>
    <typedef-decl name='ttywire_block_callbacks' type-id='type-id-14' id='type-id-91'/>
    <typedef-decl name='ttywire_cell' type-id='type-id-19' id='type-id-92'/>
    <typedef-decl name='ttywire_color' type-id='type-id-21' id='type-id-20'/>
    <typedef-decl name='ttywire_coordinator' type-id='type-id-93' id='type-id-94'/>
    <typedef-decl name='ttywire_coordinator_options' type-id='type-id-22' id='type-id-95'/>
    <typedef-decl name='ttywire_cursor_row' type-id='type-id-23' id='type-id-96'/>
    <typedef-decl name='ttywire_decoder' type-id='type-id-97' id='type-id-98'/>
    <typedef-decl name='ttywire_decoder_options' type-id='type-id-24' id='type-id-99'/>
    <typedef-decl name='ttywire_diagnostic' type-id='type-id-36' id='type-id-100'/>
    <typedef-decl name='ttywire_directory' type-id='type-id-37' id='type-id-101'/>
    <typedef-decl name='ttywire_evidence' type-id='type-id-38' id='type-id-102'/>
    <typedef-decl name='ttywire_excerpt' type-id='type-id-40' id='type-id-103'/>
    <typedef-decl name='ttywire_field' type-id='type-id-41' id='type-id-104'/>
    <typedef-decl name='ttywire_grid' type-id='type-id-42' id='type-id-105'/>
    <typedef-decl name='ttywire_grid_state' type-id='type-id-48' id='type-id-106'/>
    <typedef-decl name='ttywire_in_band_output' type-id='type-id-49' id='type-id-107'/>
    <typedef-decl name='ttywire_mark' type-id='type-id-50' id='type-id-108'/>
    <typedef-decl name='ttywire_mouse_event' type-id='type-id-51' id='type-id-109'/>
    <typedef-decl name='ttywire_notification' type-id='type-id-52' id='type-id-110'/>
    <typedef-decl name='ttywire_palette' type-id='type-id-53' id='type-id-111'/>
    <typedef-decl name='ttywire_parser' type-id='type-id-112' id='type-id-113'/>
    <typedef-decl name='ttywire_parser_options' type-id='type-id-55' id='type-id-114'/>
    <typedef-decl name='ttywire_program_status' type-id='type-id-57' id='type-id-115'/>
    <typedef-decl name='ttywire_progress' type-id='type-id-58' id='type-id-116'/>
    <typedef-decl name='ttywire_range' type-id='type-id-59' id='type-id-73'/>
    <typedef-decl name='ttywire_records' type-id='type-id-117' id='type-id-118'/>
    <typedef-decl name='ttywire_recovery' type-id='type-id-60' id='type-id-119'/>
    <typedef-decl name='ttywire_result' type-id='type-id-9' id='type-id-120'/>
    <typedef-decl name='ttywire_screen_state' type-id='type-id-61' id='type-id-121'/>
    <typedef-decl name='ttywire_shell_hook' type-id='type-id-62' id='type-id-122'/>
    <typedef-decl name='ttywire_step' type-id='type-id-64' id='type-id-123'/>
    <typedef-decl name='ttywire_string' type-id='type-id-66' id='type-id-7'/>
    <typedef-decl name='ttywire_summary' type-id='type-id-68' id='type-id-124'/>
    <typedef-decl name='ttywire_terminal' type-id='type-id-125' id='type-id-126'/>
    <typedef-decl name='ttywire_terminal_options' type-id='type-id-69' id='type-id-127'/>
    <typedef-decl name='ttywire_token' type-id='type-id-72' id='type-id-128'/>
    <typedef-decl name='ttywire_tracker' type-id='type-id-129' id='type-id-130'/>
    <typedef-decl name='ttywire_tracker_options' type-id='type-id-75' id='type-id-131'/>
    <typedef-decl name='uint16_t' type-id='type-id-80' id='type-id-132'/>
    <typedef-decl name='uint32_t' type-id='type-id-82' id='type-id-9'/>
    <typedef-decl name='uint64_t' type-id='type-id-84' id='type-id-13'/>
    <array-type-def dimensions='1' type-id='type-id-9' size-in-bits='8192' id='type-id-54'>
      <subrange length='256' type-id='type-id-83' id='type-id-133'/>
    </array-type-def>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-81'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-83'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='type-id-79'/>
    <pointer-type-def type-id='type-id-1' size-in-bits='64' id='type-id-134'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-135'/>
    <qualified-type-def type-id='type-id-2' const='yes' id='type-id-136'/>
    <pointer-type-def type-id='type-id-136' size-in-bits='64' id='type-id-67'/>
    <qualified-type-def type-id='type-id-86' const='yes' id='type-id-137'/>
    <pointer-type-def type-id='type-id-137' size-in-bits='64' id='type-id-138'/>
    <qualified-type-def type-id='type-id-87' const='yes' id='type-id-139'/>
    <pointer-type-def type-id='type-id-139' size-in-bits='64' id='type-id-140'/>
    <qualified-type-def type-id='type-id-88' const='yes' id='type-id-141'/>
    <pointer-type-def type-id='type-id-141' size-in-bits='64' id='type-id-142'/>
    <qualified-type-def type-id='type-id-90' const='yes' id='type-id-143'/>
    <pointer-type-def type-id='type-id-143' size-in-bits='64' id='type-id-144'/>
    <qualified-type-def type-id='type-id-144' const='yes' id='type-id-145'/>
    <pointer-type-def type-id='type-id-145' size-in-bits='64' id='type-id-146'/>
    <qualified-type-def type-id='type-id-91' const='yes' id='type-id-147'/>
    <pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-71'/>
    <qualified-type-def type-id='type-id-94' const='yes' id='type-id-148'/>
    <pointer-type-def type-id='type-id-148' size-in-bits='64' id='type-id-149'/>
    <qualified-type-def type-id='type-id-95' const='yes' id='type-id-150'/>
    <pointer-type-def type-id='type-id-150' size-in-bits='64' id='type-id-151'/>
    <qualified-type-def type-id='type-id-99' const='yes' id='type-id-152'/>
    <pointer-type-def type-id='type-id-152' size-in-bits='64' id='type-id-70'/>
    <qualified-type-def type-id='type-id-100' const='yes' id='type-id-153'/>
    <pointer-type-def type-id='type-id-153' size-in-bits='64' id='type-id-65'/>
    <qualified-type-def type-id='type-id-101' const='yes' id='type-id-154'/>
    <pointer-type-def type-id='type-id-154' size-in-bits='64' id='type-id-155'/>
    <qualified-type-def type-id='type-id-102' const='yes' id='type-id-156'/>
    <pointer-type-def type-id='type-id-156' size-in-bits='64' id='type-id-157'/>
    <qualified-type-def type-id='type-id-104' const='yes' id='type-id-158'/>
    <pointer-type-def type-id='type-id-158' size-in-bits='64' id='type-id-63'/>
    <qualified-type-def type-id='type-id-105' const='yes' id='type-id-159'/>
    <pointer-type-def type-id='type-id-159' size-in-bits='64' id='type-id-76'/>
    <qualified-type-def type-id='type-id-107' const='yes' id='type-id-160'/>
    <pointer-type-def type-id='type-id-160' size-in-bits='64' id='type-id-161'/>
    <qualified-type-def type-id='type-id-108' const='yes' id='type-id-162'/>
    <pointer-type-def type-id='type-id-162' size-in-bits='64' id='type-id-163'/>
    <qualified-type-def type-id='type-id-109' const='yes' id='type-id-164'/>
    <pointer-type-def type-id='type-id-164' size-in-bits='64' id='type-id-165'/>
    <qualified-type-def type-id='type-id-110' const='yes' id='type-id-166'/>
    <pointer-type-def type-id='type-id-166' size-in-bits='64' id='type-id-167'/>
    <qualified-type-def type-id='type-id-114' const='yes' id='type-id-168'/>
    <pointer-type-def type-id='type-id-168' size-in-bits='64' id='type-id-169'/>
    <qualified-type-def type-id='type-id-115' const='yes' id='type-id-170'/>
    <pointer-type-def type-id='type-id-170' size-in-bits='64' id='type-id-171'/>
    <qualified-type-def type-id='type-id-116' const='yes' id='type-id-172'/>
    <pointer-type-def type-id='type-id-172' size-in-bits='64' id='type-id-173'/>
    <qualified-type-def type-id='type-id-118' const='yes' id='type-id-174'/>
    <pointer-type-def type-id='type-id-174' size-in-bits='64' id='type-id-175'/>
    <qualified-type-def type-id='type-id-119' const='yes' id='type-id-176'/>
    <pointer-type-def type-id='type-id-176' size-in-bits='64' id='type-id-177'/>
    <qualified-type-def type-id='type-id-122' const='yes' id='type-id-178'/>
    <pointer-type-def type-id='type-id-178' size-in-bits='64' id='type-id-179'/>
    <qualified-type-def type-id='type-id-123' const='yes' id='type-id-180'/>
    <pointer-type-def type-id='type-id-180' size-in-bits='64' id='type-id-181'/>
    <qualified-type-def type-id='type-id-126' const='yes' id='type-id-182'/>
    <pointer-type-def type-id='type-id-182' size-in-bits='64' id='type-id-183'/>
    <qualified-type-def type-id='type-id-127' const='yes' id='type-id-184'/>
    <pointer-type-def type-id='type-id-184' size-in-bits='64' id='type-id-185'/>
    <qualified-type-def type-id='type-id-128' const='yes' id='type-id-186'/>
    <pointer-type-def type-id='type-id-186' size-in-bits='64' id='type-id-187'/>
    <qualified-type-def type-id='type-id-130' const='yes' id='type-id-188'/>
    <pointer-type-def type-id='type-id-188' size-in-bits='64' id='type-id-189'/>
    <qualified-type-def type-id='type-id-131' const='yes' id='type-id-190'/>
    <pointer-type-def type-id='type-id-190' size-in-bits='64' id='type-id-191'/>
    <qualified-type-def type-id='type-id-132' const='yes' id='type-id-192'/>
    <pointer-type-def type-id='type-id-192' size-in-bits='64' id='type-id-74'/>
    <pointer-type-def type-id='type-id-6' size-in-bits='64' id='type-id-193'/>
    <pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-194'/>
    <pointer-type-def type-id='type-id-194' size-in-bits='64' id='type-id-195'/>
    <pointer-type-def type-id='type-id-89' size-in-bits='64' id='type-id-196'/>
    <pointer-type-def type-id='type-id-90' size-in-bits='64' id='type-id-197'/>
    <pointer-type-def type-id='type-id-92' size-in-bits='64' id='type-id-198'/>
    <pointer-type-def type-id='type-id-94' size-in-bits='64' id='type-id-199'/>
    <pointer-type-def type-id='type-id-199' size-in-bits='64' id='type-id-200'/>
    <pointer-type-def type-id='type-id-96' size-in-bits='64' id='type-id-201'/>
    <pointer-type-def type-id='type-id-98' size-in-bits='64' id='type-id-202'/>
    <pointer-type-def type-id='type-id-202' size-in-bits='64' id='type-id-203'/>
    <pointer-type-def type-id='type-id-103' size-in-bits='64' id='type-id-204'/>
    <pointer-type-def type-id='type-id-106' size-in-bits='64' id='type-id-205'/>
    <pointer-type-def type-id='type-id-110' size-in-bits='64' id='type-id-206'/>
    <pointer-type-def type-id='type-id-111' size-in-bits='64' id='type-id-207'/>
    <pointer-type-def type-id='type-id-113' size-in-bits='64' id='type-id-208'/>
    <pointer-type-def type-id='type-id-208' size-in-bits='64' id='type-id-209'/>
    <pointer-type-def type-id='type-id-115' size-in-bits='64' id='type-id-210'/>
    <pointer-type-def type-id='type-id-116' size-in-bits='64' id='type-id-211'/>
    <pointer-type-def type-id='type-id-118' size-in-bits='64' id='type-id-212'/>
    <pointer-type-def type-id='type-id-212' size-in-bits='64' id='type-id-213'/>
    <pointer-type-def type-id='type-id-121' size-in-bits='64' id='type-id-214'/>
    <pointer-type-def type-id='type-id-123' size-in-bits='64' id='type-id-215'/>
    <pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-216'/>
    <pointer-type-def type-id='type-id-124' size-in-bits='64' id='type-id-217'/>
    <pointer-type-def type-id='type-id-126' size-in-bits='64' id='type-id-218'/>
    <pointer-type-def type-id='type-id-218' size-in-bits='64' id='type-id-219'/>
    <pointer-type-def type-id='type-id-130' size-in-bits='64' id='type-id-220'/>
    <pointer-type-def type-id='type-id-220' size-in-bits='64' id='type-id-221'/>
    <pointer-type-def type-id='type-id-222' size-in-bits='64' id='type-id-45'/>
    <pointer-type-def type-id='type-id-9' size-in-bits='64' id='type-id-223'/>
    <pointer-type-def type-id='type-id-13' size-in-bits='64' id='type-id-224'/>
    <pointer-type-def type-id='type-id-225' size-in-bits='64' id='type-id-18'/>
    <pointer-type-def type-id='type-id-226' size-in-bits='64' id='type-id-26'/>
    <pointer-type-def type-id='type-id-227' size-in-bits='64' id='type-id-16'/>
    <pointer-type-def type-id='type-id-228' size-in-bits='64' id='type-id-35'/>
    <pointer-type-def type-id='type-id-229' size-in-bits='64' id='type-id-31'/>
    <pointer-type-def type-id='type-id-230' size-in-bits='64' id='type-id-34'/>
    <pointer-type-def type-id='type-id-231' size-in-bits='64' id='type-id-33'/>
    <pointer-type-def type-id='type-id-232' size-in-bits='64' id='type-id-27'/>
    <pointer-type-def type-id='type-id-233' size-in-bits='64' id='type-id-28'/>
    <pointer-type-def type-id='type-id-234' size-in-bits='64' id='type-id-30'/>
    <pointer-type-def type-id='type-id-235' size-in-bits='64' id='type-id-17'/>
    <pointer-type-def type-id='type-id-236' size-in-bits='64' id='type-id-32'/>
    <pointer-type-def type-id='type-id-237' size-in-bits='64' id='type-id-56'/>
    <pointer-type-def type-id='type-id-238' size-in-bits='64' id='type-id-46'/>
    <pointer-type-def type-id='type-id-239' size-in-bits='64' id='type-id-44'/>
    <pointer-type-def type-id='type-id-240' size-in-bits='64' id='type-id-25'/>
    <pointer-type-def type-id='type-id-241' size-in-bits='64' id='type-id-47'/>
    <pointer-type-def type-id='type-id-242' size-in-bits='64' id='type-id-43'/>
    <pointer-type-def type-id='type-id-243' size-in-bits='64' id='type-id-29'/>
    <pointer-type-def type-id='type-id-244' size-in-bits='64' id='type-id-15'/>
    <type-decl name='void' id='type-id-244'/>
    <class-decl name='ttywire_terminal' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-125'/>
    <function-decl name='ttywire_terminal_screen_state' mangled-name='ttywire_terminal_screen_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_screen_state'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-214'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_cell' mangled-name='ttywire_terminal_cell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_cell'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-198'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_palette' mangled-name='ttywire_terminal_palette' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_palette'>
      <parameter type-id='type-id-183'/>
      <parameter type-id='type-id-207'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_screen' mangled-name='ttywire_terminal_screen' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_screen'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_visible_text' mangled-name='ttywire_terminal_visible_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_visible_text'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_history' mangled-name='ttywire_terminal_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_history'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_text_from' mangled-name='ttywire_terminal_text_from' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_text_from'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-13'/>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_new' mangled-name='ttywire_terminal_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_new'>
      <parameter type-id='type-id-185'/>
      <parameter type-id='type-id-219'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_free' mangled-name='ttywire_terminal_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_free'>
      <parameter type-id='type-id-218'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_terminal_feed' mangled-name='ttywire_terminal_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_feed'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-67'/>
      <parameter type-id='type-id-6'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_flush' mangled-name='ttywire_terminal_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_flush'>
      <parameter type-id='type-id-218'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_terminate' mangled-name='ttywire_terminal_terminate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_terminate'>
      <parameter type-id='type-id-218'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_send_key' mangled-name='ttywire_terminal_send_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_send_key'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_send_paste' mangled-name='ttywire_terminal_send_paste' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_send_paste'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_send_mouse' mangled-name='ttywire_terminal_send_mouse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_send_mouse'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-165'/>
      <parameter type-id='type-id-134'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_send_focus' mangled-name='ttywire_terminal_send_focus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_send_focus'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_start_command' mangled-name='ttywire_terminal_start_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_start_command'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-223'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_take_input' mangled-name='ttywire_terminal_take_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_take_input'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_resize' mangled-name='ttywire_terminal_resize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_resize'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_clear' mangled-name='ttywire_terminal_clear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_clear'>
      <parameter type-id='type-id-218'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_register_session' mangled-name='ttywire_terminal_register_session' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_register_session'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-13'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_tracker' mangled-name='ttywire_terminal_tracker' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_tracker'>
      <parameter type-id='type-id-183'/>
      <return type-id='type-id-189'/>
    </function-decl>
    <function-decl name='ttywire_terminal_restore' mangled-name='ttywire_terminal_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_restore'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-6'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_terminal_set_time' mangled-name='ttywire_terminal_set_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_terminal_set_time'>
      <parameter type-id='type-id-218'/>
      <parameter type-id='type-id-39'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_gate' mangled-name='ttywire_gate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_gate'>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-223'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_gate_explain' mangled-name='ttywire_gate_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_gate_explain'>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <function-decl name='ttywire_agent_status_name' mangled-name='ttywire_agent_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_status_name'>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <class-decl name='ttywire_agent' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-85'/>
    <function-decl name='ttywire_agent_new' mangled-name='ttywire_agent_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_new'>
      <parameter type-id='type-id-195'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_agent_free' mangled-name='ttywire_agent_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_free'>
      <parameter type-id='type-id-194'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_agent_apply_event' mangled-name='ttywire_agent_apply_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_apply_event'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-140'/>
      <parameter type-id='type-id-134'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_agent_apply_notification' mangled-name='ttywire_agent_apply_notification' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_apply_notification'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-223'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_agent_detect_command' mangled-name='ttywire_agent_detect_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_detect_command'>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_agent_close' mangled-name='ttywire_agent_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_close'>
      <parameter type-id='type-id-194'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_agent_get' mangled-name='ttywire_agent_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_agent_get'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-196'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_version' mangled-name='ttywire_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_version'>
      <return type-id='type-id-67'/>
    </function-decl>
    <function-decl name='ttywire_result_name' mangled-name='ttywire_result_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_result_name'>
      <parameter type-id='type-id-120'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <function-decl name='ttywire_string_of' mangled-name='ttywire_string_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_string_of'>
      <parameter type-id='type-id-67'/>
      <return type-id='type-id-7'/>
    </function-decl>
    <function-decl name='ttywire_encode_agent_event' mangled-name='ttywire_encode_agent_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_agent_event'>
      <parameter type-id='type-id-140'/>
      <parameter type-id='type-id-142'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_osc777' mangled-name='ttywire_encode_osc777' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_osc777'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_osc9' mangled-name='ttywire_encode_osc9' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_osc9'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_osc99' mangled-name='ttywire_encode_osc99' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_osc99'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_program_status' mangled-name='ttywire_encode_program_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_program_status'>
      <parameter type-id='type-id-171'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_status_query' mangled-name='ttywire_encode_status_query' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_status_query'>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_status_reply' mangled-name='ttywire_encode_status_reply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_status_reply'>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_progress' mangled-name='ttywire_encode_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_progress'>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_directory' mangled-name='ttywire_encode_directory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_directory'>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_mark' mangled-name='ttywire_encode_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_mark'>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_shell_hook' mangled-name='ttywire_encode_shell_hook' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_shell_hook'>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_in_band_output' mangled-name='ttywire_encode_in_band_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_in_band_output'>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_encode_passthrough' mangled-name='ttywire_encode_passthrough' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_encode_passthrough'>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_phase_name' mangled-name='ttywire_phase_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_phase_name'>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <function-decl name='ttywire_action_name' mangled-name='ttywire_action_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_action_name'>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <function-decl name='ttywire_ignore_reason_name' mangled-name='ttywire_ignore_reason_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_ignore_reason_name'>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <class-decl name='ttywire_coordinator' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-93'/>
    <function-decl name='ttywire_coordinator_new' mangled-name='ttywire_coordinator_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_coordinator_new'>
      <parameter type-id='type-id-151'/>
      <parameter type-id='type-id-200'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_coordinator_free' mangled-name='ttywire_coordinator_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_coordinator_free'>
      <parameter type-id='type-id-199'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_coordinator_plan' mangled-name='ttywire_coordinator_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_coordinator_plan'>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-215'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_coordinator_commit' mangled-name='ttywire_coordinator_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_coordinator_commit'>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-181'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_coordinator_forget_phase' mangled-name='ttywire_coordinator_forget_phase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_coordinator_forget_phase'>
      <parameter type-id='type-id-199'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_coordinator_get' mangled-name='ttywire_coordinator_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_coordinator_get'>
      <parameter type-id='type-id-149'/>
      <parameter type-id='type-id-223'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_new' mangled-name='ttywire_decoder_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_new'>
      <parameter type-id='type-id-70'/>
      <parameter type-id='type-id-203'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_free' mangled-name='ttywire_decoder_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_free'>
      <parameter type-id='type-id-202'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_decoder_feed' mangled-name='ttywire_decoder_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_feed'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-67'/>
      <parameter type-id='type-id-6'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_osc' mangled-name='ttywire_decoder_osc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_osc'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_dcs' mangled-name='ttywire_decoder_dcs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_dcs'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_text' mangled-name='ttywire_decoder_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_text'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-73'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_token' mangled-name='ttywire_decoder_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_token'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_finish' mangled-name='ttywire_decoder_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_finish'>
      <parameter type-id='type-id-202'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_end_capture' mangled-name='ttywire_decoder_end_capture' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_end_capture'>
      <parameter type-id='type-id-202'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_decoder_register_session' mangled-name='ttywire_decoder_register_session' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_decoder_register_session'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-13'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <class-decl name='ttywire_decoder' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-97'/>
    <class-decl name='ttywire_parser' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-112'/>
    <function-decl name='ttywire_parser_new' mangled-name='ttywire_parser_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_parser_new'>
      <parameter type-id='type-id-169'/>
      <parameter type-id='type-id-209'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_parser_free' mangled-name='ttywire_parser_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_parser_free'>
      <parameter type-id='type-id-208'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_parser_feed' mangled-name='ttywire_parser_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_parser_feed'>
      <parameter type-id='type-id-208'/>
      <parameter type-id='type-id-67'/>
      <parameter type-id='type-id-6'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_parser_finish' mangled-name='ttywire_parser_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_parser_finish'>
      <parameter type-id='type-id-208'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_program_state_name' mangled-name='ttywire_program_state_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_program_state_name'>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-67'/>
    </function-decl>
    <class-decl name='ttywire_records' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-117'/>
    <function-decl name='ttywire_records_new' mangled-name='ttywire_records_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_new'>
      <parameter type-id='type-id-213'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_records_free' mangled-name='ttywire_records_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_free'>
      <parameter type-id='type-id-212'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_records_apply' mangled-name='ttywire_records_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_apply'>
      <parameter type-id='type-id-212'/>
      <parameter type-id='type-id-171'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_records_drop_active' mangled-name='ttywire_records_drop_active' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_drop_active'>
      <parameter type-id='type-id-212'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_records_count' mangled-name='ttywire_records_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_count'>
      <parameter type-id='type-id-175'/>
      <parameter type-id='type-id-193'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_records_get' mangled-name='ttywire_records_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_get'>
      <parameter type-id='type-id-175'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-210'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_records_app_of' mangled-name='ttywire_records_app_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_records_app_of'>
      <parameter type-id='type-id-175'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_new' mangled-name='ttywire_tracker_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_new'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-221'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_free' mangled-name='ttywire_tracker_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_free'>
      <parameter type-id='type-id-220'/>
      <return type-id='type-id-244'/>
    </function-decl>
    <function-decl name='ttywire_tracker_decoder' mangled-name='ttywire_tracker_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_decoder'>
      <parameter type-id='type-id-220'/>
      <return type-id='type-id-202'/>
    </function-decl>
    <function-decl name='ttywire_tracker_start_command' mangled-name='ttywire_tracker_start_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_start_command'>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-223'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_terminate' mangled-name='ttywire_tracker_terminate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_terminate'>
      <parameter type-id='type-id-220'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_reset' mangled-name='ttywire_tracker_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_reset'>
      <parameter type-id='type-id-220'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_restore' mangled-name='ttywire_tracker_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_restore'>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-6'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_set_time' mangled-name='ttywire_tracker_set_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_set_time'>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-39'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_summary' mangled-name='ttywire_tracker_summary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_summary'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-217'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_finished_block' mangled-name='ttywire_tracker_finished_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_finished_block'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-197'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_active_block' mangled-name='ttywire_tracker_active_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_active_block'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-197'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_agent' mangled-name='ttywire_tracker_agent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_agent'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-196'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_record' mangled-name='ttywire_tracker_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_record'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-210'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_progress' mangled-name='ttywire_tracker_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_progress'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-211'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <function-decl name='ttywire_tracker_notification' mangled-name='ttywire_tracker_notification' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ttywire_tracker_notification'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-6'/>
      <parameter type-id='type-id-206'/>
      <return type-id='type-id-120'/>
    </function-decl>
    <class-decl name='ttywire_tracker' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-129'/>
    <function-type size-in-bits='64' id='type-id-222'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-6'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-225'>
      <parameter type-id='type-id-15'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-240'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-226'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-140'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-227'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-144'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-228'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-65'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-229'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-230'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-231'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-232'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-233'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-171'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-234'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-173'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-235'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-236'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-237'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-238'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-201'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-239'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-205'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-241'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-9'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-243'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-73'/>
      <return type-id='type-id-244'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-242'>
      <parameter type-id='type-id-15'/>
      <parameter type-id='type-id-9'/>
      <parameter type-id='type-id-204'/>
      <return type-id='type-id-244'/>
    </function-type>
  </abi-instr>
</abi-corpus>
