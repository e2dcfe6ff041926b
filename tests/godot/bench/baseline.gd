extends RefCounted
## Runs baseline.glsl on a square grid.

var _device := RenderingServer.get_rendering_device()
var _side: int
var _shader: RID
var _pipeline: RID
var _textures: Array[RID]
var _uniform_sets: Array[RID]
## Reading this waits for the GPU, and costs nothing more.
var _fence := _device.storage_buffer_create(4)


func _init(side: int, cells: PackedByteArray) -> void:
	_side = side
	var source := RDShaderSource.new()
	var folder := ProjectSettings.globalize_path(get_script().resource_path).get_base_dir()
	source.source_compute = FileAccess.get_file_as_string(folder.path_join("baseline.glsl"))
	_shader = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
	_pipeline = _device.compute_pipeline_create(_shader)
	var format := RDTextureFormat.new()
	format.width = side
	format.height = side
	format.format = RenderingDevice.DATA_FORMAT_R8_UINT
	format.usage_bits = (
		RenderingDevice.TEXTURE_USAGE_STORAGE_BIT
		| RenderingDevice.TEXTURE_USAGE_CAN_UPDATE_BIT
		| RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT
	)
	for index in 2:
		_textures.append(_device.texture_create(format, RDTextureView.new(), [cells]))
	for first in 2:
		var uniforms: Array[RDUniform] = [RDUniform.new(), RDUniform.new()]
		for binding in 2:
			uniforms[binding].uniform_type = RenderingDevice.UNIFORM_TYPE_IMAGE
			uniforms[binding].binding = binding
			uniforms[binding].add_id(_textures[first ^ binding])
		_uniform_sets.append(_device.uniform_set_create(uniforms, _shader, 0))


func step(generations: int) -> void:
	for generation in generations:
		var list := _device.compute_list_begin()
		_device.compute_list_bind_compute_pipeline(list, _pipeline)
		_device.compute_list_bind_uniform_set(list, _uniform_sets[0], 0)
		_device.compute_list_dispatch(list, _side >> 4, _side >> 4, 1)
		_device.compute_list_end()
		_uniform_sets.reverse()
		_textures.reverse()
	_device.buffer_get_data(_fence)


func get_cells() -> PackedByteArray:
	return _device.texture_get_data(_textures[0], 0)


func release() -> void:
	for rid: RID in _textures + [_shader, _fence]:
		_device.free_rid(rid)
