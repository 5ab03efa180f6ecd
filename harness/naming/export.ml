(* Writes every theorem that a loaded HOL Light has bound to a name, one JSON object to a line.
   docs/naming.md describes the format. This file is read with HOL Light's own syntax extension. *)

let lemmata_export path =
  let out = open_out path in
  let put = output_string out in
  let put_text text =
    let put_char c =
      if c = '"' || c = '\\' || c < ' '
      then Printf.fprintf out "\\u%04x" (Char.code c)
      else output_char out c in
    put "\""; String.iter put_char text; put "\"" in
  let rec put_type ty =
    put ",";
    if is_vartype ty then put_text ("'" ^ dest_vartype ty) else
    let name,args = dest_type ty in
    put_text name; do_list put_type args in
  let put_leaf tag (name,ty) =
    put "["; put_text tag; put ","; put_text name; put_type ty; put "]" in
  let rec put_term tm =
    if is_var tm then put_leaf "var" (dest_var tm)
    else if is_const tm then put_leaf "const" (dest_const tm)
    else if is_comb tm then put_pair "app" (dest_comb tm)
    else put_pair "abs" (dest_abs tm)
  and put_pair tag (left,right) =
    put_term left; put ","; put_term right; put ",["; put_text tag; put "]" in
  let env = !Toploop.toplevel_env in
  let is_theorem value =
    Format.asprintf "%a" Printtyp.type_expr value.Types.val_type = "thm" in
  let add_bound name _ value found =
    if name <> "it" && is_theorem value
    then (name,(Obj.obj (Toploop.getvalue name) : thm))::found
    else found in
  let bound = Env.fold_values add_bound None env [] in
  (* Only HOL Light's own database lists the theorems inside modules. *)
  let in_modules = filter (fun (name,_) -> String.contains name '.') !theorems in
  let put_theorem (name,th) =
    let identifier = Option.get (Longident.unflatten (String.split_on_char '.' name)) in
    let _,value = Env.find_value_by_name identifier env in
    let file = value.Types.val_loc.Location.loc_start.Lexing.pos_fname in
    put "{\"name\":"; put_text name;
    put ",\"source\":"; put_text (Filename.basename file);
    put ",\"statement\":["; put_term (concl (DISCH_ALL th));
    put "]}\n" in
  do_list put_theorem (sort (fun (a,_) (b,_) -> a < b) (bound @ in_modules));
  close_out out;;
